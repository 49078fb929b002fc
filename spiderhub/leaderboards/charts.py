"""How everyone did, as bars. They are summed from a board's bands, so a chart makes no query of its own."""

from collections import Counter
from collections.abc import Iterable
from itertools import count, pairwise
from typing import NamedTuple

from django.utils.translation import gettext as _

from game.table import RUNS_TO_WIN
from spiderhub.leaderboards import scoring
from spiderhub.leaderboards.boards import Board

_TIMES_PAR = (1.15, 1.3, 1.5, 2)
_RUNS = ((4, 7), (1, 3))
_MOST_POINTS_BARS = 8


class Bin(NamedTuple):
    """A result belongs to the first bin whose fewest `runs` it has reached and whose most `moves` it has kept to."""

    label: str
    runs: int = 0
    moves: int | None = None


class Bar(NamedTuple):
    bin: Bin
    players: int
    yours: bool
    bands: frozenset[int]


def _bins_for(par: int) -> list[Bin]:
    limits = [par, *(5 * round(par * times / 5) for times in _TIMES_PAR)]
    return [
        Bin(_("Up to %(most)d moves") % {"most": par}, RUNS_TO_WIN, par),
        *(
            Bin(_("%(least)d–%(most)d moves") % {"least": below + 1, "most": most}, RUNS_TO_WIN, most)
            for below, most in pairwise(limits)
        ),
        Bin(_("%(least)d+ moves") % {"least": limits[-1] + 1}, RUNS_TO_WIN),
        *(Bin(_("%(least)d–%(most)d runs") % {"least": least, "most": most}, least) for least, most in _RUNS),
        Bin(_("No runs")),
    ]


def deal_chart(board: Board, par: int) -> list[Bar]:
    """Winners by their moves, then the rest by their runs."""
    bins = _bins_for(par)

    def bin_of(band: int) -> Bin:
        runs = scoring.runs_in_band(band)
        return next(bin for bin in bins if runs >= bin.runs and (bin.moves is None or band <= bin.moves))

    return _bars(board, bins, {band: bin_of(band) for band, _held in board.bands})


def points_chart(board: Board) -> list[Bar]:
    """Even bins of points. A band may straddle two bins, and then counts in the lower."""
    if not board.bands:
        return []
    top = -board.bands[0][0]
    sizes = (digit * 10**power for power in count(1) for digit in (1, 2, 5))
    size = next(size for size in sizes if top < size * _MOST_POINTS_BARS)
    bins = [Bin(f"{least}–{least + size - 1}") for least in range(0, top + 1, size)]
    return _bars(board, bins[::-1], {band: bins[-band // size] for band, _held in board.bands})


def _bars(board: Board, bins: list[Bin], bin_of: dict[int, Bin]) -> list[Bar]:
    players = Counter[Bin]()
    for band, held in board.bands:
        players[bin_of[band]] += held
    yours = board.you and bin_of.get(board.you.entry.band)
    return [
        Bar(bin, players[bin], bin == yours, frozenset(band for band in bin_of if bin_of[band] is bin)) for bin in bins
    ]


def tallest(bars: Iterable[Bar]) -> int:
    return max((bar.players for bar in bars), default=0)
