from collections import Counter
from typing import Any

from django.core.management.base import BaseCommand

from spiderhub.operations import migrating
from spiderhub.players import pruning


class Command(BaseCommand):
    help = "Remove guests who never played, and expired sessions. A running server also does this every day."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        migrating.prepare()
        removed = sum(pruning.batches(), Counter[str]())
        self.stdout.write(f"Guests removed: {removed['guests']:,}. Sessions removed: {removed['sessions']:,}.")
