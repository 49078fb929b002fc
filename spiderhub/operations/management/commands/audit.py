from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from tqdm import tqdm

from spiderhub.moderation import audit
from spiderhub.operations import schema
from spiderhub.play.models import Game
from spiderhub.rivals import audit as tallies


class Command(BaseCommand):
    help = (
        "Check the schema, and replay every stored game. Prints each result, place, board entry, rating, friends'"
        " tally, club season or tournament total that differs from its source, and exits 1 if any does. It never"
        " migrates, and exits 1 on a database that is empty, behind, or missing a table, column, key or index."
    )
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--repair-tallies", action="store_true", help="First have each damaged tally between friends counted again."
        )

    def handle(self, *args: Any, repair_tallies: bool, **options: Any) -> None:
        schema.require_current()
        if faults := list(schema.faults()):
            self.stdout.write("\n".join(faults))
            raise CommandError("The database is damaged, or was restored in part. Restore a whole backup.")
        if repair_tallies:
            self.stdout.write(f"Tallies to be counted again: {tallies.repair():,}.")
        games = wrong = 0
        with tqdm(total=Game.objects.count(), unit=" games", disable=None, leave=False) as progress:
            for replayed, differences in audit.audit():
                games, wrong = games + replayed, wrong + len(differences)
                progress.update(replayed)
                for difference in differences:
                    progress.clear()
                    self.stdout.write(difference)
        summary = f"Games replayed: {games:,}. Differences: {wrong:,}."
        if wrong:
            raise CommandError(summary)
        self.stdout.write(summary)
