"""A player's streak of dailies."""

from collections.abc import Iterable
from datetime import date
from typing import Any, NamedTuple

from django.db.models import F, QuerySet

from spiderhub.accounts.models import Player
from spiderhub.deals import days
from spiderhub.play.models import WITH_A_MOVE, Game


class Streak(NamedTuple):
    """Days in a row with a move made in a ranked daily that is not struck. It lasts until a whole day is missed."""

    current: int
    longest: int
    played_today: bool


def days_played(games: QuerySet[Game]) -> QuerySet[Game, Any]:
    """The `day` of each daily among these games that counts."""
    dailies = games.filter(WITH_A_MOVE, ranked=True, struck=False, deal__day__isnull=False)
    return dailies.values(day=F("deal__day")).distinct()


def streak(player: Player) -> Streak:
    return streak_of(each["day"] for each in days_played(player.games.all()))


def streak_of(played: Iterable[date]) -> Streak:
    run, longest, last = 0, 0, None
    for day in sorted(played):
        run = run + 1 if last == day - days.ONE_DAY else 1
        longest, last = max(longest, run), day
    today = days.today()
    return Streak(run if last in (today, today - days.ONE_DAY) else 0, longest, last == today)
