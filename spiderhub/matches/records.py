"""How many matches a player has won, drawn and lost."""

from datetime import datetime
from typing import NamedTuple

from django.db.models import Count, Q

from game.cards import SUIT_COUNTS
from spiderhub.accounts.models import Player
from spiderhub.matches.verdicts import RESULTS


class Record(NamedTuple):
    won: int = 0
    drawn: int = 0
    lost: int = 0


def records_of(player: Player | None, since: datetime | None = None) -> dict[int, Record]:
    """By suit count. A match that is void or undecided has no score, and so counts for nothing."""
    records = dict.fromkeys(SUIT_COUNTS, Record())
    if player:
        counts = {result: Count("pk", filter=Q(score=score)) for score, result in RESULTS.items()}
        sides = player.sides.filter(match__challenge__finished_at__gte=since) if since else player.sides.all()
        rows = sides.values("match__suits").annotate(**counts).values_list("match__suits", *Record._fields)
        records |= {suits: Record(*record) for suits, *record in rows}
    return records
