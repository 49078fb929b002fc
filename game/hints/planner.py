"""Looking ahead as far as the face-up cards allow: to a card that turns, a completed run, or a deal."""

from collections.abc import Iterator
from enum import Enum, auto
from heapq import heappop, heappush
from typing import NamedTuple

from game.actions import COLUMNS
from game.hints.columns import KING, Column, Position, readiness

_USUAL_POSITIONS = 500
_MOST_POSITIONS = 1000
"""For one search, while it has found no goal."""
_ALL_POSITIONS = 8000
"""For all of a planner's searches."""

Shift = tuple[int, int, int]
"""A move's source, target and count."""


class Goal(Enum):
    TURN = auto()
    RUN = auto()
    DEAL = auto()
    TIDY = auto()
    """None of the others was found, but the table can be put in better order."""


class Plan(NamedTuple):
    shifts: tuple[Shift, ...]
    goal: Goal


def shifts(position: Position, *, splitting: bool) -> Iterator[tuple[Shift, Column, Column]]:
    """Legal moves, with what each makes of its source and target. One empty column stands for all of them."""
    by_rank: list[list[int]] = [[] for _ in range(KING + 2)]
    for index, column in enumerate(position):
        by_rank[column.rank].append(index)
    gap = [index for index in by_rank[0] if position[index].empty][:1]
    for source, giver in enumerate(position):
        run = giver.run
        for count in range(1, run + 1):
            whole = count == run
            targets = by_rank[giver.rank + count]
            if gap and (whole or splitting) and (giver.down or count < len(giver.cards)):
                targets = targets + gap
            for target in targets:
                taker = position[target]
                if whole or splitting or (taker.top == giver.top + count and taker.run + count > run):
                    yield (source, target, count), giver.without(count), taker.under(giver.cards[-count:])


def shifted(position: Position, shift: Shift) -> Position:
    source, target, count = shift
    after = list(position)
    after[source] = position[source].without(count)
    after[target] = position[target].under(position[source].cards[-count:])
    return tuple(after)


def key_of(position: Position) -> int:
    """The same for positions that differ only in the order of their columns."""
    return sum([column.key for column in position])


def can_spare_a_run(position: Position, stock: bool) -> bool:
    """A run that leaves must not take the cards that are needed to fill the columns for a deal."""
    return not stock or sum(column.down + len(column.cards) for column in position) >= COLUMNS + KING


class Planner:
    """Makes plans within one budget."""

    def __init__(self, *, stock: bool) -> None:
        self._stock, self._left = stock, _ALL_POSITIONS

    def plan(self, position: Position) -> Plan | None:
        """The best way to a goal. It splits runs only to lengthen them, unless that leads nowhere."""
        if self._left <= 0:
            return None
        found = self._search(position, splitting=False)
        if found and found.goal is not Goal.TIDY:
            return found
        return self._search(position, splitting=True) or found

    def _search(self, start: Position, *, splitting: bool) -> Plan | None:
        """Cheapest position first. It plays on around a turned card, so that one turn does not spoil the next."""
        weights, stock, may_complete = start[0].weights, self._stock, can_spare_a_run(start, self._stock)
        best = Plan((), Goal.DEAL) if stock and not any(column.empty for column in start) else None
        best_cost = tidiest_cost = sum(column.cost for column in start)
        tidiest = None
        # A plan with no goal yet has the goal TIDY. Once it has one it is not added to.
        queue = [(best_cost, key_of(start), start, Plan((), Goal.TIDY))]
        seen = {key_of(start)}

        for looked_at in range(_MOST_POSITIONS):
            if not queue or (best and looked_at >= _USUAL_POSITIONS):
                break
            self._left -= 1
            cost, key, position, so_far = heappop(queue)
            if cost < tidiest_cost and not stock:
                tidiest, tidiest_cost = so_far, cost
            for shift, giver, taker in shifts(position, splitting=splitting):
                source, target, _ = shift
                next_key = key - position[source].key - position[target].key + giver.key + taker.key
                if next_key in seen or (taker.completed and not may_complete):
                    continue
                seen.add(next_key)
                next_cost = (
                    cost - position[source].cost - position[target].cost + giver.cost + taker.cost + weights.move
                )
                columns = list(position)
                columns[source], columns[target] = giver, taker
                after, onward = tuple(columns), so_far
                if so_far.goal is Goal.TIDY:
                    path = (*so_far.shifts, shift)
                    onward = Plan(path, Goal.RUN if taker.completed else Goal.TURN if giver.settled else Goal.TIDY)
                    if onward.goal is not Goal.TIDY:
                        next_cost += weights.delay * len(path) - readiness(after)
                if not taker.completed:
                    heappush(queue, (next_cost, next_key, after, onward))
                if best and next_cost >= best_cost:
                    continue
                if onward.goal is not Goal.TIDY:
                    best, best_cost = onward, next_cost
                elif stock and not any(column.empty for column in after):
                    best, best_cost = Plan(onward.shifts, Goal.DEAL), next_cost
        return best or tidiest
