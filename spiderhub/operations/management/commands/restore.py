import sqlite3
import sys
from pathlib import Path
from typing import Any

from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError, connection

from spiderhub.operations import running
from spiderhub.operations.backups import files, postgresql, sqlite


class Command(BaseCommand):
    help = "Put a backup into an empty data folder or an empty PostgreSQL database: all of it, or nothing."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", help='what `spiderhub backup` wrote, or "-" for standard input')

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        try:
            if file == "-":
                with files.spooled(sys.stdin.buffer) as path:
                    self._restore(path)
            else:
                self._restore(Path(file).expanduser())
        except (OSError, sqlite3.Error, DatabaseError) as error:
            # A database's lines after the first quote the row.
            reason = getattr(error, "strerror", None) or str(error).partition("\n")[0]
            raise CommandError(f"Nothing was restored: {reason}.") from None
        self.stdout.write("Restored. Start the site, and run `spiderhub audit`.")

    def _restore(self, path: Path) -> None:
        with path.open("rb") as file:
            start = file.read(len(sqlite.MAGIC))
        if start.startswith(b"PGDMP"):
            raise CommandError("That is pg_dump's file. Restore it with `pg_restore --single-transaction --no-owner`.")
        if start == sqlite.MAGIC and connection.vendor == "sqlite":
            with running.site_stopped():
                sqlite.restore(path)
        elif start == sqlite.MAGIC:
            sqlite.require_whole(path)
            call_command("import_sqlite", path, stdout=self.stdout, stderr=self.stderr)
        elif not postgresql.is_backup(path):
            raise CommandError("Nothing was restored: that is not a SpiderHub backup, or it is cut short.")
        elif connection.vendor == "postgresql":
            postgresql.restore(path)
        else:
            raise CommandError("That is a backup of PostgreSQL. Set DATABASE_URL to an empty database.")
