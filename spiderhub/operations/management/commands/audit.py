from typing import Any

from django.core.management.base import BaseCommand, CommandError
from tqdm import tqdm

from spiderhub.moderation import audit
from spiderhub.operations import migrating
from spiderhub.play.models import Game


class Command(BaseCommand):
    help = "Replay every stored game, and report each result or board entry that differs from its log."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        migrating.prepare()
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
