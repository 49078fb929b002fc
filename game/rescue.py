"""How far back a game must go to be won. Work is counted in positions, so the answer is the same on every machine."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from game.actions import Action, Deal, Move, Resign
from game.cards import Card, suit_count
from game.coach import planner
from game.coach.course import cached_line
from game.hints.advice import hinted_line
from game.play import MAX_ACTIONS, Game
from game.review import surviving_path
from game.solver import Outcome, solve
from game.solver.budget import Spent
from game.solver.moves import Line
from game.table import Table, advance
from game.view import View

_BUDGETS = {1: 1_300_000, 2: 1_300_000, 4: 1_000_000}
"""By suit count, in the coach's positions. With four suits the hints seldom win, so a longer wait would buy little."""
_SOLVER_COST = 20
"""One of the solver's positions takes as long as so many of the coach's."""
_GLANCES = {1: 2_500, 2: 4_000, 4: 9_000}
"""By suit count, the solver's positions for one table."""


@dataclass(frozen=True)
class Rescue:
    """`line` wins after so many `undos`. It is what the hints play if `by_hints`, and otherwise the solver's."""

    undos: int
    line: Line
    by_hints: bool


def rescue(deck: Sequence[Card], actions: Sequence[Action], winning_line: Sequence[Move | Deal]) -> Rescue | None:
    """The latest position found from which the hints win, or failing that the solver, given any win of the deck.

    None if the game was resigned, or has too few actions left. Raises `Illegal`.
    """
    path = surviving_path(deck, actions)
    if Resign() in actions:
        return None
    suits, last = suit_count(deck), len(path) - 1
    search = _Search(_BUDGETS[suits])
    solved, line = search.last_solved(path, tuple(winning_line), _GLANCES[suits])
    found = [Rescue(last - solved, line, by_hints=False)]
    with suppress(Spent):
        for index, line in search.won_by_hints(path[: solved + 1]):
            found.append(Rescue(last - index, line, by_hints=True))
    return next((each for each in reversed(found) if len(actions) + each.undos + len(each.line) <= MAX_ACTIONS), None)


class _Search:
    """The solver and the coach on one budget. The coach's searches are paid for even if a cache has them."""

    def __init__(self, budget: int) -> None:
        self._left = budget
        self._searched: dict[tuple[View, int], planner.Line] = {}

    def last_solved(self, path: Sequence[Game], line: Line, glance: int) -> tuple[int, Line]:
        """No position after a lost one can be won, so halving finds the last. `line` wins the first."""
        solved, unsolved, index = 0, len(path), len(path) - 1
        while index > solved and self._left > 0:
            solution = solve(path[index].table, positions=glance)
            self._left -= _SOLVER_COST * solution.positions
            if solution.outcome is Outcome.WON:
                solved, line = index, solution.actions
            else:
                unsolved = index
            index = (solved + unsolved) // 2
        return solved, line

    def won_by_hints(self, path: Sequence[Game]) -> Iterator[tuple[int, Line]]:
        """Ever later positions that the hints win: back by doubling steps, then forward by halving. Raises `Spent`."""
        failed = len(path)
        for won in _steps_back(path):
            had = self._left
            if (line := self._follow_hints(path[won].table)) is not None:
                break
            failed = won
        else:
            return
        yield won, line
        cost = had - self._left
        while (index := (won + failed) // 2) > won and self._left > cost:
            if (line := self._follow_hints(path[index].table)) is None:
                failed = index
            else:
                won = index
                yield won, line

    def _follow_hints(self, table: Table) -> Line | None:
        line: list[Move | Deal] = []
        while not table.won:
            if not (hinted := hinted_line(View.of(table), self._best_line)):
                return None
            line.append(hinted[0])
            table = advance(table, hinted[0])[0]
        return tuple(line)

    def _best_line(self, view: View, positions: int) -> planner.Line:
        if (view, positions) not in self._searched:
            if self._left <= 0:
                raise Spent
            self._searched[view, positions] = found = cached_line(view, positions)
            self._left -= found.positions
        return self._searched[view, positions]


def _steps_back(path: Sequence[Game]) -> list[int]:
    """The last position; those before the last action that showed a card, the third last, the seventh; the first."""
    before = [index - 1 for index in reversed(range(len(path))) if path[index].undo_peeks]
    steps = [before[2**power - 2] for power in range(1, (len(before) + 1).bit_length())]
    return sorted({len(path) - 1, *steps, 0}, reverse=True)
