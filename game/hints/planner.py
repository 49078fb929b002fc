"""Looking ahead as far as the face-up cards allow: to a card that turns, a completed run, or a deal."""

from collections.abc import Iterator
from enum import Enum, auto
from heapq import heappop, heappush
from typing import NamedTuple

from game.actions import COLUMNS
from game.hints.columns import KING, Column, Position, readiness
from game.hints.weights import WEIGHTS

_USUAL_POSITIONS = 120
_MOST_POSITIONS = 2000
"""Looked at while no goal has been found."""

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


def plan(position: Position, *, stock: bool) -> Plan | None:
    """The best way to a goal. It splits runs only to lengthen them, unless that leads nowhere."""
    found = _search(position, stock, splitting=False)
    if found and found.goal is not Goal.TIDY:
        return found
    return _search(position, stock, splitting=True) or found


def shifts(position: Position, *, splitting: bool) -> Iterator[tuple[Shift, Column, Column]]:
    """Legal moves, with what each makes of its source and target. One empty column stands for all of them."""
    by_rank: list[list[int]] = [[] for _ in range(KING + 2)]
    for index, column in enumerate(position):
        by_rank[column.rank].append(index)
    gap = by_rank[0][:1]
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


def _search(start: Position, stock: bool, *, splitting: bool) -> Plan | None:
    """Cheapest position first."""
    # A run that leaves must not take the cards that are needed to fill the columns for a deal.
    may_complete = not stock or sum(column.down + len(column.cards) for column in start) >= COLUMNS + KING
    least, key = sum(column.cost for column in start), key_of(start)
    queue: list[tuple[int, int, Position, tuple[Shift, ...]]] = [(least, key, start, ())]
    seen = {key}
    best = Plan((), Goal.DEAL) if stock and all(column.cards for column in start) else None
    best_cost, tidiest = least, None

    for looked_at in range(_MOST_POSITIONS):
        if not queue or (best and looked_at >= _USUAL_POSITIONS):
            break
        cost, key, position, path = heappop(queue)
        if cost < least and not stock:
            least, tidiest = cost, Plan(path, Goal.TIDY)
        for shift, giver, taker in shifts(position, splitting=splitting):
            source, target, _ = shift
            next_key = key - position[source].key - position[target].key + giver.key + taker.key
            if next_key in seen or (taker.completed and not may_complete):
                continue
            seen.add(next_key)
            next_cost = cost - position[source].cost - position[target].cost + giver.cost + taker.cost + WEIGHTS.move
            columns = list(position)
            columns[source], columns[target] = giver, taker
            after = tuple(columns)
            if giver.settled or taker.settled:
                next_cost -= readiness(after)
                if not best or next_cost < best_cost:
                    best, best_cost = Plan((*path, shift), Goal.RUN if taker.completed else Goal.TURN), next_cost
                continue
            heappush(queue, (next_cost, next_key, after, (*path, shift)))
            if stock and (not best or next_cost < best_cost) and all(column.cards for column in after):
                best, best_cost = Plan((*path, shift), Goal.DEAL), next_cost
    return best or tidiest
