"""Choosing a line: a search of each temper that the budget allows, and half as much again on the rivals of each."""

from game.coach.engine.bits import int64
from game.coach.engine.compiling import entry_point
from game.coach.engine.judging import WON, goes_on
from game.coach.engine.rivals import add_rival
from game.coach.engine.search import plan, trace
from game.coach.engine.workspace import MOST_POSITIONS, Workspaces
from game.coach.tempers import SHARE

_RIVALS, _BY_COLUMN = 4, 2


@entry_point
def decide(spaces: Workspaces, positions: int) -> None:
    """Leave in the workspace the best line from its table, and that line's cost."""
    space = spaces[0]
    searches = max(1, min(positions // SHARE, len(space.tempers)))
    share = min(positions // searches, MOST_POSITIONS)
    for temper in range(searches):
        exhausted = plan(space, share, temper)
        if goes_on(space.best_cost):
            for rival in range(_RIVALS):
                add_rival(space, share // (2 * _RIVALS), rival < _BY_COLUMN, int64(0))
        if not temper or space.best_cost < space.line_cost:
            trace(space, int64(space.best))
            end = space.nodes[space.best]
            space.line_cost, space.line_chance, space.line_turns = space.best_cost, end.chance, end.turning > 0
        if exhausted or space.line_cost == WON:
            return
