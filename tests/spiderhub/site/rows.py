"""Many games, stored without being played."""

from datetime import timedelta
from itertools import count

from django.utils import timezone

from spiderhub.deals.models import Deal
from spiderhub.play.models import Game

MINUTE = timedelta(minutes=1)
_numbers = count()


def casual_rows(player, outcomes, deal=None, suits=1):
    """Stored casual games, a minute apart up to now, each on a deal of its own unless one is given."""
    deals = [deal or Deal(name=f"row {next(_numbers)}", casual=True, suits=suits, line=[], par=99) for _ in outcomes]
    if not deal:
        Deal.objects.bulk_create(deals)
    first = timezone.now() - len(outcomes) * MINUTE
    return Game.objects.bulk_create(
        Game(
            player=player,
            deal=each,
            ranked=False,
            status="won" if outcome == "W" else "resigned",
            seq=150,
            moves=140,
            ended_at=first + number * MINUTE,
        )
        for number, (each, outcome) in enumerate(zip(deals, outcomes, strict=True))
    )
