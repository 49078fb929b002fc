"""Other ends than the best, each of a different kind.

A search reaches a position by one way only, so it has not done justice to a plan that turns the same cards in another
order. A rival therefore gets a search of its own, from where its first card turns.
"""

from typing import Any

from numpy import uint64

from game.actions import COLUMNS
from game.coach.engine.bits import int64
from game.coach.engine.compiling import compiled, inlined
from game.coach.engine.judging import NEVER, judge, shows_cards, start_judging
from game.coach.engine.piles import mixed
from game.coach.engine.search import explore
from game.coach.engine.workspace import Workspace

_WINDOW = 4000
"""The most that a rival's piles may cost beyond those of the best end."""


@compiled
def add_rival(space: Workspace, positions: int, by_column: bool, spread: int) -> None:
    """Add one to `space.ends`, if there is any, and make it the best if it is. `spread` varies which is taken."""
    by_column = by_column and space.nodes[space.best].turning > 0
    number = _pick(space, by_column, spread)
    if number < 0 and by_column:
        number = _pick(space, not by_column, spread)
    if number < 0:
        return
    best, best_cost = space.best, space.best_cost
    start_judging(space, positions)
    judge(space, number)
    if space.nodes[number].turning:
        explore(space, int64(space.nodes[number].first_turn), positions, int64(0))
    space.ends[space.end_count] = space.best
    space.end_count += 1
    if best_cost <= space.best_cost:
        space.best, space.best_cost = best, best_cost


@compiled
def _pick(space: Workspace, by_column: bool, spread: int) -> int:
    """The cheapest end of a new kind that the first search met, or -1."""
    for index in range(space.end_count):
        space.kinds[index] = _kind(space, space.nodes[space.ends[index]], by_column)
    space.dice, lead = mixed(space.dice, int64(0)), space.nodes[space.ends[0]]
    picked, least = -1, lead.cost + lead.toll + _WINDOW
    for number in range(space.planned):
        node = space.nodes[number]
        if node.cost + node.toll < least and shows_cards(space, node):
            kind = _kind(space, node, by_column)
            cost = node.cost + node.toll + (int64(mixed(kind ^ space.dice, int64(0)) >> uint64(48)) * spread >> 16)
            for index in range(space.end_count):
                cost = NEVER if space.kinds[index] == kind else cost
            if cost < least:
                picked, least = number, cost
    return picked


@inlined
def _kind(space: Workspace, node: Any, by_column: bool) -> uint64:
    """Plans are of a kind if they first turn a card in one column or, more finely, after the same lasting moves."""
    if not node.turning:
        return uint64(node.key)
    first = space.nodes[node.first_turn]
    if by_column:
        return uint64(first.move[0])
    kind = uint64(first.empty)
    for column in range(COLUMNS):
        kind += uint64(space.piles[first.piles[column]].anchor)
    return kind
