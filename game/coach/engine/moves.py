"""What a move makes of two piles. The same pair meets in many positions, so the answers are cached."""

from typing import Any

from numpy import int64

from game.coach import features as f
from game.coach.engine.compiling import compiled, inlined
from game.coach.engine.costs import cost_of
from game.coach.engine.piles import EMPTY, with_card
from game.coach.engine.workspace import KING, RESULTS, Workspace


@inlined
def result_of(space: Workspace, source: int, target: int, count: int) -> Any:
    key = space.generation << 36 | count << 32 | source << 16 | target
    result = space.results[(source * 421 + target * 13 + count) & (RESULTS - 1)]
    if result.key != key:
        result.key = key
        _work_out(space, result, source, target, count)
    return result


@compiled
def _work_out(space: Workspace, result: Any, source: int, target: int, count: int) -> None:
    giver, taker, top = source, target, int64(space.piles[source].top)
    for card in range(top + count - 1, top - 1, -1):
        giver, taker = int64(space.piles[giver].parent), with_card(space, taker, card)
    result.completes = space.piles[taker].run == KING
    if result.completes:
        taker = int64(space.piles[taker].below)
    cost = cost_of(space, giver) + cost_of(space, taker) - space.piles[source].cost - space.piles[target].cost
    result.giver, result.taker, result.cost = giver, taker, cost + result.completes * space.weight[f.COMPLETED]
    result.emptied = (giver == EMPTY) + (taker == EMPTY) - (target == EMPTY)
