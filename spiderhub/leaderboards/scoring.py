"""What a result is worth, and where that puts it. Stored entries depend on these numbers."""

from datetime import date
from enum import StrEnum

from django.utils.translation import gettext_lazy as _

from game import Status
from game.table import FACE_DOWN, RUNS_TO_WIN
from spiderhub.leaderboards.models import Mark
from spiderhub.play.models import Game

POINTS_RULE = _(
    "Each daily earns 1 point for every card that you turn, 10 for every run, and, if you win, 100 × par ÷ your moves. "
    "Each hint takes 1 off."
)

PERIOD_VARIANTS = {Mark(0): "0", Mark.UNDO: "2", Mark.HINT: "4", Mark.UNDO | Mark.HINT: "6", Mark.NOT_STRICT: "strict"}
"""A period has a board for each of these sets of marks left out, with this at the end of its key."""

WINNERS_BANDS = 1000
"""On a deal's board, a winner's band is their number of moves. The bands from this one on are for the rest."""

_BOTS = ":bots"
_TIME_BITS = 40
_BAND_BITS = 7


class Period(StrEnum):
    WEEK = "week"
    MONTH = "month"
    ALL = "all"


def points(game: Game) -> int:
    bonus = round(100 * game.deal.par / max(1, game.moves)) if game.status == Status.WON else 0
    if game.deal.old_points:
        return 10 + 10 * game.runs + bonus
    return max(0, game.turned + 10 * game.runs + bonus - game.hints)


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


def deal_board(deal_id: str, *, bots: bool) -> str:
    """Bot accounts have a board of their own beside each of the people's."""
    return deal_id + _BOTS * bots


def is_for_bots(board: str) -> bool:
    return board.endswith(_BOTS)


def period_board(period: Period, day: date, suits: int, without: Mark, *, bots: bool) -> str:
    """The board that counts that day's points from games with none of the marks `without`. Weeks begin on Monday."""
    span = {Period.WEEK: f"{day:%G-W%V}", Period.MONTH: f"{day:%Y-%m}", Period.ALL: "all"}[period]
    return f"{span}:{suits}:{PERIOD_VARIANTS[without & ~Mark.GUEST]}{_BOTS * bots}"
