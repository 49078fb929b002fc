"""The moves that a search has yet to try, cheapest first: a bucket queue, since costs are small whole numbers."""

from typing import Any

from game.coach.engine.compiling import inlined
from game.coach.engine.workspace import BUCKETS, Workspace

_WIDTH_BITS = 5
_LEVEL = BUCKETS * 3 // 4
"""The bucket for a table as good as the first."""


@inlined
def clear(space: Workspace) -> None:
    for bucket in range(space.lowest, space.highest + 1):
        space.buckets[bucket] = 0
    space.edge_count, space.lowest, space.highest = 1, BUCKETS, 0


@inlined
def push(space: Workspace, cost: int) -> Any:
    """A new edge, for the caller to fill in. `cost` is counted from that of the first table."""
    bucket, edge = max(0, min(_LEVEL + (cost >> _WIDTH_BITS), BUCKETS - 1)), space.edges[space.edge_count]
    edge.next, space.buckets[bucket] = space.buckets[bucket], space.edge_count
    space.edge_count += 1
    space.lowest, space.highest = min(space.lowest, bucket), max(space.highest, bucket)
    return edge


@inlined
def pop(space: Workspace) -> int:
    """The number of the cheapest edge, or 0."""
    while space.lowest <= space.highest:
        number: int = space.buckets[space.lowest]
        if number:
            space.buckets[space.lowest] = space.edges[number].next
            return number
        space.lowest += 1
    return 0
