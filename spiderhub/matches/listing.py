"""The match on a player's home page."""

from typing import Any

from django.db.models import F, OuterRef, Q, Subquery
from django.utils import timezone

from spiderhub.challenges import listing
from spiderhub.challenges.models import Kind
from spiderhub.matches.models import VOID, Side
from spiderhub.matches.pairing import RESULT_STAYS

_OWN_SIDE = Side.objects.filter(match=OuterRef("challenge"), player=OuterRef("player"))
SEATS = listing.SEATS.annotate(score=Subquery(_OWN_SIDE.values("score")[:1]), unrated=F("challenge__match__unrated"))
"""A match's has the player's `score` once it is decided."""


def recent() -> Q:
    """For a query of seats: those in the matches that `latest` chooses from."""
    return Q(challenge__kind=Kind.MATCH, taken_at__gt=timezone.now() - RESULT_STAYS)


def latest(seated: list[Any]) -> Any:
    """The match that the player is in, or else their last, marked `void` or not. `seated` is newest first."""
    not_cancelled = [each for each in seated if each.kind == Kind.MATCH and (each.is_open or each.starts_at)]
    if match := min(not_cancelled, key=lambda each: each.played, default=None):
        match.void = match.unrated in VOID
    return match
