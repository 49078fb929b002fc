"""A player's streak and records. Only ranked games count: practice can start from the middle of a solution."""

from typing import NamedTuple

from django.db.models import Count, Max, Min, Q

from game import Status
from game.cards import SUIT_COUNTS
from spiderhub.accounts.models import Player
from spiderhub.deals import days
from spiderhub.play.models import WITH_A_MOVE


class Streak(NamedTuple):
    """Days in a row with a move made in a ranked daily. A streak lasts until a whole day has been missed."""

    current: int
    longest: int
    played_today: bool


class Records(NamedTuple):
    """The best score, fewest moves and best time are those of wins."""

    suits: int
    played: int = 0
    wins: int = 0
    best_score: int | None = None
    fewest_moves: int | None = None
    best_ms: int | None = None


def streak(player: Player) -> Streak:
    dailies = player.games.filter(WITH_A_MOVE, ranked=True, deal__day__isnull=False)
    run, longest, last = 0, 0, None
    for day in sorted(set(filter(None, dailies.values_list("deal__day", flat=True)))):
        run = run + 1 if last == day - days.ONE_DAY else 1
        longest, last = max(longest, run), day
    today = days.today()
    return Streak(run if last in (today, today - days.ONE_DAY) else 0, longest, last == today)


def records(player: Player) -> list[Records]:
    """One for each suit count."""
    won = Q(status=Status.WON.value)
    results = player.games.ended().filter(WITH_A_MOVE, ranked=True, struck=False).values_list("deal__suits")
    rows = results.annotate(
        played=Count("pk"),
        wins=Count("pk", filter=won),
        best_score=Max("score", filter=won),
        fewest_moves=Min("moves", filter=won),
        best_ms=Min("elapsed_ms", filter=won),
    )
    found = {row[0]: Records(*row) for row in rows}
    return [found.get(suits, Records(suits)) for suits in SUIT_COUNTS]
