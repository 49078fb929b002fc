"""Gentle decks: those that a beginner who plans nothing wins at least nine times in ten."""

from collections.abc import Sequence

from game.actions import Deal, Move
from game.beginner import beginners_steps
from game.cards import Card
from game.table import Table, lay_out

_GAMES = 60
_LOSSES_AFTER = (4, 15, 30)
"""One more loss is allowed after each of these counts of games."""


def is_gentle(deck: Sequence[Card]) -> bool:
    """Raises `Malformed` unless `deck` is a whole pack.

    Among many decks some have a lucky run, so the bar is 57 wins in 60 and not 54. Most decks fail in a game or two.
    """
    start, losses = lay_out(deck), 0
    for played in range(_GAMES):
        losses += not beginners_game(start, played)[1].won
        if losses > sum(played >= count for count in _LOSSES_AFTER):
            return False
    return True


def beginners_game(table: Table, seed: int) -> tuple[list[Move | Deal], Table]:
    """The beginner's actions, and the table where they end."""
    steps = list(beginners_steps(table, seed))
    return [action for action, _ in steps], steps[-1][1] if steps else table
