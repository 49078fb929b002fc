"""A player's streak of dailies."""

from typing import NamedTuple

from spiderhub.accounts.models import Player
from spiderhub.deals import days
from spiderhub.play.models import WITH_A_MOVE


class Streak(NamedTuple):
    """Days in a row with a move made in a ranked daily that is not struck. It lasts until a whole day is missed."""

    current: int
    longest: int
    played_today: bool


def streak(player: Player) -> Streak:
    dailies = player.games.filter(WITH_A_MOVE, ranked=True, struck=False, deal__day__isnull=False)
    run, longest, last = 0, 0, None
    for day in sorted(set(filter(None, dailies.values_list("deal__day", flat=True)))):
        run = run + 1 if last == day - days.ONE_DAY else 1
        longest, last = max(longest, run), day
    today = days.today()
    return Streak(run if last in (today, today - days.ONE_DAY) else 0, longest, last == today)
