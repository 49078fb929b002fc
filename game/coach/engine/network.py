"""The network's opinion of a plan's end, in whole numbers. `game.coach.features` gives its shape."""

from typing import Any

from game.actions import COLUMNS
from game.coach.engine.bits import int64
from game.coach.engine.compiling import compiled, inlined
from game.coach.engine.pile_features import describe_pile
from game.coach.engine.table_features import describe_place, describe_table, survey
from game.coach.engine.vectors import add_positive, multiply, sum_rows
from game.coach.engine.workspace import ODDS_STEP, ODDS_STEPS, Workspace
from game.coach.features import ONE, UNITS


@compiled
def chance_of_winning(space: Workspace, node: Any) -> int:
    start = space.noted_count
    for column in range(COLUMNS):
        # A pile's own features are summed once, however many tables share it.
        number = int64(node.piles[column])
        if not space.piles[number].weighed:
            describe_pile(space, number)
            _sum_noted(space, start, space.outlines[number].units, space.zeros)
            space.piles[number].weighed = True
    survey(space, node)
    for unit in range(UNITS):
        space.pooled[unit] = 0
    for column in range(COLUMNS):
        describe_place(space, node, column)
        _sum_noted(space, start, space.sums, space.outlines[node.piles[column]].units)
        add_positive(space.pooled, space.sums)

    multiply(space.mixed, space.pooled, space.network.mixing)
    describe_table(space, node)
    _sum_noted(space, start, space.sums, space.zeros)
    output, total = space.network.output[space.table.suits >> 1, space.table.deals], 0
    for unit in range(UNITS):
        total += space.pooled[unit] * output[0, unit]
        total += max(space.sums[unit] + space.mixed[unit] // ONE, 0) * output[1, unit]
    return _chance(space, total // ONE)


@inlined
def _sum_noted(space: Workspace, start: int, out: Any, first: Any) -> None:
    """Add the rows of the cells noted since `start` to `first`, and forget them."""
    sum_rows(out, first, space.network.cells, space.noted, start, space.noted_count)
    space.noted_count = start


@inlined
def _chance(space: Workspace, log_odds: int) -> int:
    reach = ODDS_STEPS * ODDS_STEP
    place = min(max(log_odds, -reach), reach - 1) + reach
    lower, upper = space.chances[place // ODDS_STEP], space.chances[place // ODDS_STEP + 1]
    return int(lower + (upper - lower) * (place % ODDS_STEP) // ODDS_STEP)
