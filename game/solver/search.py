"""Winning a table, shortening a win, and proving a deck."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum

from game.actions import Deal, Move
from game.cards import Card
from game.solver.beam import beam
from game.solver.budget import Budget, Spent
from game.solver.exhaust import is_lost
from game.table import Table, advance, lay_out

WIDTHS = (6, 15, 40, 100, 250, 600, 1500)


class Outcome(StrEnum):
    WON = "won"
    LOST = "lost"
    UNKNOWN = "unknown"


@dataclass(frozen=True)
class Solution:
    outcome: Outcome
    actions: tuple[Move | Deal, ...]
    positions: int


def solve(table: Table, *, positions: int | None = None, stop: Callable[[], bool] | None = None) -> Solution:
    """Search until the first win, a proof that there is none, or the end of the budget."""
    budget = Budget(positions, stop)
    with suppress(Spent):
        for width in WIDTHS:
            if (line := beam(table, width, budget)) is not None:
                return Solution(Outcome.WON, _checked(table, line), budget.used)
            if is_lost(table, 20 * width, budget):
                return Solution(Outcome.LOST, (), budget.used)
    return Solution(Outcome.UNKNOWN, (), budget.used)


def shorten(
    table: Table,
    actions: Sequence[Move | Deal],
    *,
    positions: int | None = None,
    stop: Callable[[], bool] | None = None,
) -> tuple[Move | Deal, ...]:
    """A win from `table` with no more moves than the win `actions`."""
    best, budget = _checked(table, actions), Budget(positions, stop)
    with suppress(Spent):
        for width in WIDTHS[1:]:
            if (line := beam(table, width, budget)) is not None and len(line) < len(best):
                best = _checked(table, line)
    return best


def prove(deck: Sequence[Card], *, thorough: bool) -> tuple[Move | Deal, ...] | None:
    """A short win of `deck`, or None if a fixed budget finds no win."""
    table = lay_out(deck)
    solution = solve(table, positions=100_000)
    if solution.outcome is not Outcome.WON:
        return None
    return shorten(table, solution.actions, positions=300_000 if thorough else 6_000)


def _checked(table: Table, line: Sequence[Move | Deal]) -> tuple[Move | Deal, ...]:
    for action in line:
        table = advance(table, action)[0]
    if not table.won:
        raise ValueError("the line does not win")
    return tuple(line)
