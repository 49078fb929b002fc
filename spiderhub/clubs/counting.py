"""Which of a player's clubs a daily counts in."""

from typing import Any, NamedTuple

from django.db.models import OuterRef, Q, QuerySet, Subquery

from spiderhub.clubs.models import Club, Season
from spiderhub.play.models import Game


class Playing(NamedTuple):
    club: Club
    strict: bool
    """Whether the season that the game falls in counts only strict games."""


def clubs_playing(game: Game) -> list[Playing]:
    """The clubs that have this ranked daily in a season, with its player as a member. One query."""
    if not (game.ranked and (day := game.deal.day)) or game.struck:
        return []
    # A season has no rows until its last midnight.
    member = Q(results__player=game.player_id) | Q(results=None)
    ended = Season.objects.filter(member, club=OuterRef("pk"), first_day__lte=day, last_day__gte=day)
    clubs = Club.objects.filter(members__player=game.player_id, suits=game.deal.suits).order_by("members__pk")
    found: QuerySet[Any] = clubs.annotate(was_strict=Subquery(ended.values("strict")[:1]))
    return [
        Playing(club, club.strict if club.was_strict is None else club.was_strict)
        for club in found.filter(Q(first_day__lte=day) | Q(was_strict__isnull=False))
    ]
