"""A player's streak of dailies."""

from collections.abc import Iterable
from datetime import date
from typing import Any, NamedTuple

from django.db.models import BooleanField, ExpressionWrapper, F, Q, QuerySet

from spiderhub.accounts.models import Player
from spiderhub.core.expressions import NOW
from spiderhub.deals import days
from spiderhub.play.models import WITH_A_MOVE, Game

_OPEN = Q(ended_at=None, expires_at__gt=NOW)


class Streak(NamedTuple):
    """Days in a row with a move made in a ranked daily that is not struck.

    It lasts until a whole day is missed. A day is not missed while its game is open, which outlasts midnight.
    """

    current: int
    longest: int
    played_today: bool


def days_played(games: QuerySet[Game]) -> QuerySet[Game, Any]:
    """The `day` of each daily among these games that `counts`, or that is open and will with its first move."""
    dailies = games.filter(WITH_A_MOVE | _OPEN, ranked=True, struck=False, deal__day__isnull=False)
    return dailies.values(day=F("deal__day"), counts=ExpressionWrapper(WITH_A_MOVE, BooleanField())).distinct()


def streak(player: Player) -> Streak:
    return streak_of((each["day"], each["counts"]) for each in days_played(player.games.all()))


def streak_of(found: Iterable[tuple[date, bool]]) -> Streak:
    """Takes the rows of `days_played`."""
    rows, today = set(found), days.today()
    played = {day for day, counts in rows if counts}
    run, longest, last = 0, 0, None
    for day in sorted(played):
        run = run + 1 if last == day - days.ONE_DAY else 1
        longest, last = max(longest, run), day
    current, day = int(today in played), today - days.ONE_DAY
    if day not in played and (day, False) in rows:
        day -= days.ONE_DAY
    while day in played:
        current, day = current + 1, day - days.ONE_DAY
    return Streak(current, max(longest, current), today in played)
