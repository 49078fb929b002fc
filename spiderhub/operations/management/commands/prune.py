from collections import Counter
from typing import Any

from django.core.management.base import BaseCommand

from spiderhub.operations import migrating
from spiderhub.players import pruning


class Command(BaseCommand):
    help = (
        "Remove expired sessions, and guests over 30 days old who have never made a move, have begun no game in 30"
        " days, and have no friend, club, tournament or open seat. The background jobs also do this every day."
    )
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        migrating.prepare()
        removed = sum(pruning.batches(), Counter[str]())
        self.stdout.write(f"Guests removed: {removed['guests']:,}. Sessions removed: {removed['sessions']:,}.")
