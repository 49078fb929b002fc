"""The house bots. The weaker ones look less far ahead and overlook cards, but make no move at random."""

from collections.abc import Sequence
from hashlib import shake_128
from typing import NamedTuple

from game.actions import Deal, Move
from game.cards import RANK_OF, Card, suit_count
from game.coach.planner import best_line
from game.table import Table, advance, lay_out
from game.view import View

LEVELS = (1, 2, 3, 4, 5)


class Bot(NamedTuple):
    """At each look it searches `positions`, and overlooks `percent` of the cards. `seed` changes which."""

    positions: int
    percent: int
    seed: int = 0

    def play(self, table: Table) -> tuple[list[Move | Deal], Table]:
        """Its game, without the last moves that came to nothing, and the last table that it reached."""
        actions: list[Move | Deal] = []
        useful = 0
        while line := best_line(view := View.of(table), self.positions, self._overlooked(view)).actions:
            for action in line:
                table, effects = advance(table, action)
                actions.append(action)
                if effects or isinstance(action, Deal):
                    useful = len(actions)
                if any(effect.turned for effect in effects):
                    break
        return actions[:useful], table

    def _overlooked(self, view: View) -> list[Card]:
        """They stay the same until it sees a new card."""
        chances = shake_128(f"{self.seed} {view.stock} {view.turned}".encode()).digest(len(RANK_OF))
        return [card for card, chance in zip(RANK_OF, chances, strict=True) if 100 * chance < 256 * self.percent]


_BOTS = {
    1: (Bot(10, 38), Bot(16, 26), Bot(40, 14), Bot(70, 3), Bot(10_000, 0)),
    2: (Bot(10, 38), Bot(20, 24), Bot(40, 11), Bot(100, 3), Bot(30_000, 0)),
    4: (Bot(10, 36), Bot(20, 20), Bot(40, 8), Bot(150, 1), Bot(60_000, 0)),
}
"""By suit count, a bot for each level."""


def bot_for(suits: int, level: int) -> Bot:
    if level not in LEVELS:
        raise ValueError(f"a level is {LEVELS[0]} to {LEVELS[-1]}, not {level!r}")
    return _BOTS[suits][LEVELS.index(level)]


def autoplay(deck: Sequence[Card], level: int = LEVELS[-1]) -> list[Move | Deal]:
    """The game of a house bot, until it wins or sees no way on. Raises `Malformed` unless `deck` is a whole pack."""
    table = lay_out(deck)
    return bot_for(suit_count(deck), level).play(table)[0]
