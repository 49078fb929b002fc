"""What a result is worth, and where that puts it. Stored entries depend on these numbers."""

from datetime import date
from enum import StrEnum

from django.utils.translation import gettext_lazy as _

from game import Status
from game.table import FACE_DOWN, RUNS_TO_WIN
from spiderhub.leaderboards.models import Mark
from spiderhub.play.models import Game

POINTS_RULE = _("Each daily earns 10 points for playing, 10 for every run, and, if you win, 100 × par ÷ your moves.")

WINNERS_BANDS = 1000
"""On a deal's board, a winner's band is their number of moves. The bands from this one on are for the rest."""

_TIME_BITS = 40
_BAND_BITS = 7


class Period(StrEnum):
    WEEK = "week"
    MONTH = "month"
    ALL = "all"


def points(game: Game) -> int:
    bonus = round(100 * game.deal.par / max(1, game.moves)) if game.status == Status.WON else 0
    return 10 + 10 * game.runs + bonus


def place_of_game(game: Game) -> tuple[int, int]:
    """Its band and sort value, which together order games by `Counts.standing` and then by time."""
    if game.runs == RUNS_TO_WIN:
        band = min(game.moves, WINNERS_BANDS - 1)
    else:
        band = WINNERS_BANDS + (RUNS_TO_WIN - 1 - game.runs) * (FACE_DOWN + 1) + FACE_DOWN - game.turned
    return band, game.moves << _TIME_BITS | min(game.elapsed_ms, (1 << _TIME_BITS) - 1)


def runs_in_band(band: int) -> int:
    return RUNS_TO_WIN if band < WINNERS_BANDS else RUNS_TO_WIN - 1 - (band - WINNERS_BANDS) // (FACE_DOWN + 1)


def place_of_points(total: int) -> tuple[int, int]:
    """Its band and sort value. A band spans under 2% of its points, so all time needs only hundreds of them."""
    dropped = max(0, total.bit_length() - _BAND_BITS)
    return -(total >> dropped << dropped), -total


def period_board(period: Period, day: date, suits: int, without: Mark) -> str:
    """The board that counts that day's points from games with none of the marks `without`. Weeks begin on Monday."""
    span = {Period.WEEK: f"{day:%G-W%V}", Period.MONTH: f"{day:%Y-%m}", Period.ALL: "all"}[period]
    return f"{span}:{suits}:{int(without & ~Mark.GUEST)}"
