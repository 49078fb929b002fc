"""Choosing a line: a search, and then half as much again on its rivals."""

from game.coach.engine.bits import int64
from game.coach.engine.compiling import entry_point
from game.coach.engine.judging import goes_on
from game.coach.engine.rivals import add_rival
from game.coach.engine.search import plan, trace
from game.coach.engine.workspace import MOST_POSITIONS, Workspaces

_RIVALS, _BY_COLUMN = 4, 2


@entry_point
def decide(spaces: Workspaces, positions: int) -> None:
    """Leave in the workspace the best line from its table, and that line's cost."""
    space, positions = spaces[0], min(positions, MOST_POSITIONS)
    plan(space, positions)
    if goes_on(space.best_cost) and space.nodes[space.best].turning:
        for rival in range(_RIVALS):
            add_rival(space, positions // (2 * _RIVALS), rival < _BY_COLUMN, int64(0))
    trace(space, int64(space.best))
