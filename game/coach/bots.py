"""The house bots. All see every plain move. The weaker ones plan less far, and more often play as a beginner does."""

from collections.abc import Iterator, Sequence
from hashlib import shake_128
from typing import NamedTuple

from game.actions import Deal, Move
from game.beginner import beginners_steps
from game.cards import Card, suit_count
from game.coach.planner import best_line
from game.coach.plans import Tally, is_final
from game.errors import Refusal
from game.table import Table, advance, lay_out, refusal
from game.view import View

LEVELS = (1, 2, 3, 4, 5)

_PATIENCE = 3
"""After this many moves that show no card, a bot in haste would sooner deal than go on tidying."""


class Bot(NamedTuple):
    """Each time that it sees a new card, it plays on as the beginner `haste` times in a hundred, as `seed` picks.

    Otherwise, and whenever the beginner would give up, it searches `positions`. Before either, `fidget` times in a
    hundred, it wastes a move.
    """

    positions: int
    haste: int
    fidget: int = 0
    seed: int = 0

    def play(self, table: Table) -> tuple[list[Move | Deal], Table]:
        """Its game, and the last table that it reached."""
        actions: list[Move | Deal] = []
        while True:
            stretch, end = self._stretch(table)
            if _news(end) == _news(table):
                # A beginner tidies a lost table, but a bot that always plans has seen that this comes to nothing.
                return actions + (stretch if self.haste else _up_to_the_last_run(table, stretch)), end
            actions, table = actions + stretch, end

    def _stretch(self, start: Table) -> tuple[list[Move | Deal], Table]:
        """Its actions until it sees a new card or has none left, less any that only led back to the same table."""
        actions: list[Move | Deal] = []
        tables = [start]
        for action, table in self._steps(start):
            if table in tables:
                del actions[tables.index(table) :], tables[tables.index(table) + 1 :]
                continue
            actions.append(action)
            tables.append(table)
            if _news(table) != _news(start):
                break
        return actions, tables[-1]

    def _steps(self, table: Table) -> Iterator[tuple[Move | Deal, Table]]:
        """Each action with the table that it makes. They hold only until a new card shows."""
        view = View.of(table)
        seed = f"{self.seed} {view.columns}"
        hasty, restless, pick = shake_128(seed.encode()).digest(3)
        if 100 * restless < 256 * self.fidget and (idle := _idle_moves(view)):
            move = idle[pick % len(idle)]
            table = advance(table, move)[0]
            yield move, table
        if 100 * hasty < 256 * self.haste:
            steps = _hasty_steps(table, seed)
            for made, (action, table) in enumerate(steps, start=1):
                yield action, table
                if made >= _PATIENCE and _tempted_to_deal(View.of(table)):
                    yield Deal(), advance(table, Deal())[0]
                    return
        while line := best_line(View.of(table), self.positions).actions:
            for action in line:
                table = advance(table, action)[0]
                yield action, table
        # With many columns to fill, a search can miss the way to a deal.
        if table.stock:
            yield from _hasty_steps(table, seed)


def _hasty_steps(table: Table, seed: str) -> Iterator[tuple[Move | Deal, Table]]:
    """The beginner's, short of a run that would leave too few cards to fill the columns for a deal."""
    for action, after in beginners_steps(table, seed):
        if refusal(after, Deal()) is Refusal.TOO_FEW_CARDS:
            return
        yield action, after


def _idle_moves(view: View) -> list[Move]:
    """Those that pass cards from one card that they fit to another."""
    moves = (move for move in view.legal_actions() if isinstance(move, Move) and not view.columns[move.target].empty)
    return [move for move in moves if move.count < len(view.columns[move.source].up) and not is_final(view, move)]


def _tempted_to_deal(view: View) -> bool:
    """Whether a deal is allowed, and no move turns a card or completes a run."""
    actions = view.legal_actions()
    tallies = (Tally.of(view.after(move)) for move in actions if isinstance(move, Move))
    return Deal() in actions and not any(after.turning or after.runs > len(view.runs) for after in tallies)


def _news(table: Table) -> tuple[int, int]:
    """It changes whenever a new card shows."""
    return table.turned, len(table.stock)


def _up_to_the_last_run(table: Table, moves: list[Move | Deal]) -> list[Move | Deal]:
    useful = 0
    for count, move in enumerate(moves, start=1):
        table, effects = advance(table, move)
        useful = count if effects else useful
    return moves[:useful]


_BOTS = {
    1: (Bot(20, 64, 70), Bot(20, 24, 47), Bot(24, 11, 28), Bot(40, 3, 12), Bot(32_000, 0)),
    2: (Bot(3, 100), Bot(7, 58), Bot(14, 35), Bot(24, 18), Bot(96_000, 0)),
    4: (Bot(3, 100), Bot(9, 55), Bot(20, 27), Bot(70, 8), Bot(180_000, 0)),
}
"""By suit count, a bot for each level. After a change, fit their ratings again with `benchmarks.ratings`.

In one suit most levels mostly win, and a match is decided by moves. So there the weaker ones also waste some.
"""


def bot_for(suits: int, level: int) -> Bot:
    if level not in LEVELS:
        raise ValueError(f"a level is {LEVELS[0]} to {LEVELS[-1]}, not {level!r}")
    return _BOTS[suits][LEVELS.index(level)]


def autoplay(deck: Sequence[Card], level: int = LEVELS[-1]) -> list[Move | Deal]:
    """The game of a house bot, until it wins or sees no way on. Raises `Malformed` unless `deck` is a whole pack."""
    table = lay_out(deck)
    return bot_for(suit_count(deck), level).play(table)[0]
