"""A search of all legal play, which alone can prove a table lost."""

from collections.abc import Iterator
from heapq import heappop, heappush
from operator import attrgetter

from game.actions import COLUMNS
from game.solver.budget import Budget
from game.solver.moves import Line, Trail, line_of
from game.solver.piles import Position, position_of
from game.solver.weights import ANY_WIN
from game.table import Table


class TooLarge(Exception):
    """More positions can be reached than the search may hold."""


def exhaust(table: Table, limit: int, budget: Budget) -> Line | None:
    """A win, or None if there is none. Raises `TooLarge` after reaching `limit` positions, and `Spent`.

    Positions are compared pile by pile and not by key, so that a proof does not rest on a hash.
    """
    start = position_of(table, ANY_WIN)
    seen = {_identity(start)}
    waiting: list[tuple[int, int, Position, Trail]] = [(0, 0, start, None)]
    while waiting:
        if len(seen) > limit:
            raise TooLarge
        budget.spend()
        _, _, position, trail = heappop(waiting)
        cards = sum([pile.size for pile in position])
        if position[0].place.next_card:
            if cards < COLUMNS:
                continue  # The columns can never be filled for the next deal.
        elif not cards:
            return line_of(trail)
        for after, source, target, count in _successors(position):
            if (identity := _identity(after)) not in seen:
                seen.add(identity)
                cost = sum([pile.cost for pile in after])
                heappush(waiting, (cost, len(seen), after, (trail, source, target, count)))
    return None


def _identity(position: Position) -> Position:
    """With the stock gone, the order of the columns makes no difference."""
    return position if position[0].place.next_card else tuple(sorted(position, key=attrgetter("key")))


def _successors(position: Position) -> Iterator[tuple[Position, int, int, int]]:
    """The position after each legal action, with the action as a trail holds it."""
    homes: dict[int, list[int]] = {}
    for index, pile in enumerate(position):
        homes.setdefault(pile.rank, []).append(index)
    gaps = homes.get(0, [])
    if position[0].place.next_card and not gaps:
        yield tuple([pile.dealt or pile.deal() for pile in position]), 0, 0, 0
    for source, pile in enumerate(position):
        for count in range(1, pile.length + 1):
            for target in homes.get(pile.rank + count, []) + gaps:
                piles = list(position)
                piles[source], piles[target] = pile.cut(count), position[target].put(pile.top + count - 1, count)
                yield tuple(piles), source, target, count
