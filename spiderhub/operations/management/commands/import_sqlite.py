from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError, connection
from tqdm import tqdm

from spiderhub.accounts import key_change
from spiderhub.operations import importing, migrating, running
from spiderhub.operations.models import SiteSettings


class Command(BaseCommand):
    help = "Copy a whole site from a SQLite file into the empty PostgreSQL database that DATABASE_URL names."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path, help="a backup, or a stopped server's database")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if connection.vendor != "postgresql":
            raise CommandError("Set DATABASE_URL to the PostgreSQL database to import into.")
        try:
            # The file brings its own key, and a server that kept the present one would sign its guests out.
            with running.site_stopped(), importing.reading(file.expanduser()):
                # Only now, so that a file which is refused leaves no schema to be taken for a site.
                migrating.prepare()
                total = importing.count_rows()
                with tqdm(total=total, unit=" rows", disable=None, leave=False) as progress:
                    importing.copy_rows(progress.update)
        except DatabaseError as error:
            # The lines after the first quote the row.
            raise CommandError(f"Nothing was imported: {str(error).splitlines()[0]}.") from None
        self.stdout.write(f"Imported {total:,} rows.")
        if not (SiteSettings.objects.exists() or key_change.sessions_are_readable()):
            self.stderr.write(
                "These sessions were signed with another key. Before you start the site, set SPIDERHUB_SECRET_KEY to "
                "the old server's, which may be in the file secret-key in its data folder."
            )
