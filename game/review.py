"""Where an ended game could last have been won."""

from collections.abc import Sequence
from dataclasses import dataclass

from game.actions import Action, Deal, Move, Resign, Undo
from game.cards import Card
from game.play import Game
from game.solver import Outcome, shorten, solve

# Budgets of positions.
_GLANCE, _HARD_LOOK, _TO_SHORTEN = 25_000, 150_000, 40_000
_HARD_LOOKS = 3


@dataclass(frozen=True)
class Review:
    """`line` wins from the position after the first `last_winnable` actions. It is empty if the game was won.

    The solver found no win after the next action. `proved_lost` says that it also proved that there is none.
    """

    last_winnable: int
    line: tuple[Move | Deal, ...]
    proved_lost: bool


def review(deck: Sequence[Card], actions: Sequence[Action], winning_line: Sequence[Move | Deal]) -> Review:
    """Look back over a game, given any win of its deck. The work is bounded, and the same on every machine.

    A position after a winnable one may be lost, but none after a lost one is winnable. So the turning point is found by
    halving, and the first position past it gets a harder look, since a glance can miss a win.
    """
    path = surviving_path(deck, actions)
    if path[-1].table.won:
        return Review(path[-1].seq, (), proved_lost=False)

    winnable, line, lost = 0, tuple(winning_line), len(path)
    doubtful, hard_looks = lost, _HARD_LOOKS
    while winnable + 1 < lost:
        at_the_edge = winnable + 1 == doubtful
        if at_the_edge and not hard_looks:
            break
        hard_looks -= at_the_edge
        index = doubtful if at_the_edge else (winnable + doubtful) // 2
        solution = solve(path[index].table, positions=_HARD_LOOK if at_the_edge else _GLANCE)
        if solution.outcome is Outcome.WON:
            winnable, line, doubtful = index, solution.actions, lost if at_the_edge else doubtful
        elif solution.outcome is Outcome.LOST:
            lost = doubtful = index
        elif at_the_edge:
            break
        else:
            doubtful = index
    last = path[winnable]
    return Review(last.seq, shorten(last.table, line, positions=_TO_SHORTEN), winnable + 1 == lost < len(path))


def surviving_path(deck: Sequence[Card], actions: Sequence[Action]) -> list[Game]:
    """The positions that led to the last, without what was undone. Each is the game at its latest visit there."""
    path = [Game.start(deck)]
    for action in actions:
        if isinstance(action, Resign):
            break
        game = path[-1].apply(action)
        if isinstance(action, Undo):
            del path[-2:]
        path.append(game)
    return path
