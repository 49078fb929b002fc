"""Winning a table, shortening a win, and proving a deck."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum

from game.actions import Deal, Move
from game.cards import Card
from game.solver.beam import beam
from game.solver.budget import Budget, Spent
from game.solver.exhaust import TooLarge, exhaust
from game.solver.explore import explore
from game.solver.moves import Line
from game.table import Table, advance, lay_out

# Each attempt starts afresh, so the largest of these set the solver's memory.
_QUOTAS = [min(round(120 * 1.25**attempt), 8000) for attempt in range(200)]
_WIDTHS = [10, 25, 60, 150, 400, *[800] * 20]
# The attempts that are followed by a search of all legal play, and how many positions it may hold.
_PROOFS = {0: 300, 4: 2_000, 9: 10_000, 15: 40_000, 22: 200_000}

_TO_PROVE = 60_000
_TO_SHORTEN_QUICKLY, _TO_SHORTEN_THOROUGHLY = 40_000, 600_000


class Outcome(StrEnum):
    WON = "won"
    LOST = "lost"
    UNKNOWN = "unknown"


@dataclass(frozen=True)
class Solution:
    """`actions` is the winning line, if the outcome is `WON`. `positions` is how much of the budget was used."""

    outcome: Outcome
    actions: Line
    positions: int


def solve(table: Table, *, positions: int | None = None, stop: Callable[[], bool] | None = None) -> Solution:
    """Search until the first win, a proof that there is none, the end of the budget, or `stop()` is true."""
    budget = Budget(positions, stop)
    with suppress(Spent):
        for attempt, quota in enumerate(_QUOTAS):
            line = explore(table, quota, attempt, budget)
            if line is None and attempt in _PROOFS:
                with suppress(TooLarge):
                    if (line := exhaust(table, _PROOFS[attempt], budget)) is None:
                        return Solution(Outcome.LOST, (), budget.used)
            if line is not None:
                return Solution(Outcome.WON, _checked(table, line), budget.used)
    return Solution(Outcome.UNKNOWN, (), budget.used)


def shorten(
    table: Table,
    actions: Sequence[Move | Deal],
    *,
    positions: int | None = None,
    stop: Callable[[], bool] | None = None,
) -> Line:
    """A win from `table` that is no longer than the win `actions`.

    Raises `Illegal` or `ValueError` if `actions` is not a win.
    """
    best, budget = _checked(table, actions), Budget(positions, stop)
    with suppress(Spent):
        for attempt, width in enumerate(_WIDTHS):
            # Where the beam finds no win from the start, it may from further along the line.
            for kept, start in _stages(table, best):
                if (rest := beam(start, width, attempt, budget)) is not None:
                    if kept + len(rest) < len(best):
                        best = _checked(table, best[:kept] + rest)
                    break
    return best


def prove(deck: Sequence[Card], *, thorough: bool) -> Line | None:
    """A short win of `deck`, or None if a fixed budget finds no win.

    `thorough` buys a shorter line. It never changes which decks are won, so servers that share a secret deal alike.
    """
    table = lay_out(deck)
    solution = solve(table, positions=_TO_PROVE)
    if solution.outcome is not Outcome.WON:
        return None
    return shorten(table, solution.actions, positions=_TO_SHORTEN_THOROUGHLY if thorough else _TO_SHORTEN_QUICKLY)


def _stages(table: Table, line: Line) -> list[tuple[int, Table]]:
    """The start of `line` and the table after each of its deals, with the count of actions made by then."""
    stages = [(0, table)]
    for made, action in enumerate(line, 1):
        table = advance(table, action)[0]
        if isinstance(action, Deal):
            stages.append((made, table))
    return stages


def _checked(table: Table, line: Sequence[Move | Deal]) -> Line:
    """`line`, once the ordinary rules agree that it wins."""
    for action in line:
        table = advance(table, action)[0]
    if not table.won:
        raise ValueError("the line does not win")
    return tuple(line)
