import sqlite3
import sys
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import connection

from spiderhub.operations import backups


class Command(BaseCommand):
    help = "Write a consistent copy of the SQLite database. The server may be running."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", help='where to write it, or "-" for standard output')

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError("DATABASE_URL names a PostgreSQL database: back it up with pg_dump.")
        if not (live := Path(connection.settings_dict["NAME"])).exists():
            raise CommandError(f"There is no database at {live}. Is SPIDERHUB_DATA the same as the server's?")
        try:
            if file == "-":
                backups.write_stream(live, sys.stdout.buffer)
            else:
                backups.write_file(live, Path(file).expanduser())
        except (OSError, sqlite3.Error) as error:
            raise CommandError(f"No backup was written to {file}: {getattr(error, 'strerror', error)}.") from None
