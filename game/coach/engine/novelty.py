"""Keeping a search from trying every mix of a few moves.

Most moves leave each other alone, so positions are far more numerous than piles. A move waits its turn if it only makes
piles that have been made before, unless it makes them in a cheaper position than ever.
"""

from typing import Any

from game.coach.engine.bits import int64
from game.coach.engine.compiling import inlined

_ONE_STALE, _BOTH_STALE, _EACH_VISIT = 900, 500, 160


@inlined
def staleness(giver: Any, taker: Any, cost: int) -> int:
    """A toll on a move that makes these piles, in a position of this cost."""
    first, second = int64(giver.visits) * (cost >= giver.least), int64(taker.visits) * (cost >= taker.least)
    visits = min(first, second)
    return int(_ONE_STALE * (first + second > 0) + _BOTH_STALE * (visits > 0) + _EACH_VISIT * visits)


@inlined
def visit(pile: Any, cost: int) -> None:
    if cost < pile.least or not pile.visits:
        pile.visits, pile.least = 0, cost
    pile.visits += 1
