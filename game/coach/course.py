"""Choosing a line so that advice, asked for afresh after every move, never goes round in a circle.

A search with a budget can change its mind from one move to the next. So a search speaks only if taking its advice, move
after move, is seen to reach an action that cannot be taken back. It then also speaks at the next position, where
that action is nearer. Where it does not, a smaller search is asked.
"""

from collections.abc import Callable
from functools import lru_cache

from game.actions import Deal, Move
from game.coach.planner import Line, best_line
from game.coach.plans import is_final
from game.view import View

_SEARCHES = ((8000, 250_000), (1000, 40_000), (100, 5000), (12, 1000))
"""The positions for one search, and for all of those that follow its advice."""

# A player who follows the hints asks next about the positions that have just been searched.
cached_line = lru_cache(maxsize=256)(best_line)

Search = Callable[[View, int], Line]


def choose(view: View, search: Search = cached_line) -> tuple[Move | Deal, ...]:
    """A line to start on, or none. `search` lets a caller count the work."""
    for positions, in_all in _SEARCHES:
        if line := _steady_line(view, search, positions, in_all):
            return line
    return _toward_a_deal(view) if view.stock else ()


def _steady_line(view: View, search: Search, positions: int, left: int) -> tuple[Move | Deal, ...]:
    """The moves that this search advises in turn, and then the rest of its last line."""
    moves: list[Move] = []
    seen = set()
    while left > 0 and view not in seen and (line := search(view, positions)).actions:
        first = line.actions[0]
        if isinstance(first, Deal) or is_final(view, first):
            return (*moves, *line.actions)
        seen.add(view)
        moves.append(first)
        view, left = view.after(first), left - line.positions
    return ()


def _toward_a_deal(view: View) -> tuple[Move | Deal, ...]:
    """Fill each empty column, and deal."""
    moves: list[Move] = []
    for target in [index for index, column in enumerate(view.columns) if column.empty]:
        source = next(index for index, (down, up) in enumerate(view.columns) if up and down + len(up) > 1)
        moves.append(Move(source, target, 1))
        if (view := view.after(moves[-1])).columns[source].turning:
            return tuple(moves)
    return (*moves, Deal())
