import sqlite3
import sys
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError, connection

from spiderhub.operations.backups import sqlite, taking


class Command(BaseCommand):
    help = "Write a consistent copy of the database, which is all that `restore` needs. The site may be running."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", help='where to write it, or "-" for standard output')

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        if connection.vendor == "sqlite" and not sqlite.live().exists():
            raise CommandError(f"There is no database at {sqlite.live()}. Is SPIDERHUB_DATA the same as the server's?")
        try:
            if file == "-":
                taking.write_stream(sys.stdout.buffer)
                sys.stdout.buffer.flush()
            else:
                taking.write_file(Path(file).expanduser())
        except (OSError, sqlite3.Error, DatabaseError) as error:
            reason = getattr(error, "strerror", None) or " ".join(str(error).split())
            raise CommandError(f"No backup was written to {file}: {reason}.") from None
