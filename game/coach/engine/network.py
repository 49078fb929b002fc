"""The network's opinion of a plan's end, in whole numbers. `game.coach.features` gives its shape."""

from typing import Any

from game.actions import COLUMNS
from game.coach.engine.bits import add_times, int64
from game.coach.engine.compiling import compiled, inlined
from game.coach.engine.describing import describe_pile, describe_table
from game.coach.engine.workspace import Workspace
from game.coach.features import ONE, UNITS

_LARGEST = 2**15 - 1


@inlined
def _sum_noted(space: Workspace) -> None:
    for unit in range(UNITS):
        space.sums[unit] = 0
    for index in range(space.noted_count):
        add_times(space.sums, space.network.cells[space.noted[index]], 1)


@compiled
def _weigh_pile(space: Workspace, number: int) -> None:
    """Once for each pile, however many tables share it."""
    space.noted_count = 0
    describe_pile(space, number)
    _sum_noted(space)
    for unit in range(UNITS):
        space.outlines[number].units[unit] = min(max(space.sums[unit], 0), _LARGEST)
    space.piles[number].weighed = True


@compiled
def log_odds(space: Workspace, node: Any) -> int:
    """That the game is won from here, times `ONE`."""
    for unit in range(UNITS):
        space.pooled[unit] = space.mixed[unit] = 0
    for column in range(COLUMNS):
        number = int64(node.piles[column])
        if not space.piles[number].weighed:
            _weigh_pile(space, number)
        add_times(space.pooled, space.outlines[number].units, 1)
    for unit in range(UNITS):
        add_times(space.mixed, space.network.mixing[unit], space.pooled[unit])

    space.noted_count = 0
    describe_table(space, node)
    _sum_noted(space)
    output, total = space.network.output[space.table.deals], 0
    for unit in range(UNITS):
        total += space.pooled[unit] * output[unit]
        total += max(space.sums[unit] + space.mixed[unit] // ONE, 0) * output[UNITS + unit]
    return int(total // ONE)
