"""Where an ended game could last have been won."""

from collections.abc import Sequence
from dataclasses import dataclass

from game.actions import Action, Deal, Move, Resign, Undo
from game.cards import Card
from game.play import Game
from game.solver import Outcome, shorten, solve


@dataclass(frozen=True)
class Review:
    last_winnable: int
    line: tuple[Move | Deal, ...]
    proved_lost: bool


def review(deck: Sequence[Card], actions: Sequence[Action], winning_line: Sequence[Move | Deal]) -> Review:
    game = Game.start(deck)
    standing = [game]
    for action in actions:
        if isinstance(action, Resign):
            break
        game = game.apply(action)
        if isinstance(action, Undo):
            del standing[-2:]
        standing.append(game)
    low, high, line, lost = 0, len(standing), tuple(winning_line), False
    while high - low > 1:
        middle = (low + high) // 2
        solution = solve(standing[middle].table, positions=40_000)
        if solution.outcome is Outcome.WON:
            low, line = middle, solution.actions
        else:
            high, lost = middle, solution.outcome is Outcome.LOST
    return Review(standing[low].seq, shorten(standing[low].table, line, positions=20_000), lost)
