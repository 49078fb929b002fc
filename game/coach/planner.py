"""The best line from a view. This is the only way into the compiled search, which it loads when first asked."""

from typing import NamedTuple

from game.actions import Deal, Move
from game.cards import SUIT_COUNTS, SUITS, pack
from game.table import lay_out
from game.view import View


class Line(NamedTuple):
    """Actions, which may play on around cards that turn, and the cost of the table that they make.

    `stuck` says that they turn no card, allow no deal and do not win. `positions` is how many were looked at.
    `chance` is that of a win in a hundred, as the network sees it.
    """

    actions: tuple[Move | Deal, ...]
    cost: int
    stuck: bool
    positions: int
    chance: int


def best_line(view: View, positions: int) -> Line:
    """Search about `positions`."""
    from game.coach.engine.searcher import shipped_searcher

    return Line(*shipped_searcher().search(suits_in(view), view, positions))


def cost_of_a_move(view: View) -> int:
    """What each move adds to a line's cost."""
    from game.coach.weights import shipped_weights

    weights = shipped_weights()[suits_in(view)]
    return weights["move"][0] + weights["length"][0]


def suits_in(view: View) -> int:
    """A view does not say how many suits its pack has, but the first ten cards nearly always show it."""
    shown = {card[1] for _, up in view.columns for card in up}.union(view.runs)
    return next(count for count in SUIT_COUNTS if shown <= set(SUITS[:count]))


def warm_up() -> None:
    """Compile the search, or load it from Numba's cache, so that the first hint need not."""
    best_line(View.of(lay_out(pack(1))), 1)
