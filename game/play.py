"""A game: one player's attempt at a deck, with its undo history, score and end."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import NamedTuple, Self

from game.actions import Action, Deal, Move, Resign, Undo
from game.cards import Card
from game.errors import Illegal, Refusal
from game.table import Effect, Table, advance, lay_out, retreat

MAX_ACTIONS = 10_000


class Status(StrEnum):
    PLAYING = "playing"
    WON = "won"
    RESIGNED = "resigned"
    EXPIRED = "expired"


class Progress(NamedTuple):
    """How far a position has come. The greater is the better."""

    runs: int
    turned: int


class _UndoLink(NamedTuple):
    """A link in the undo chain. It holds no table, so a long game stays small."""

    before: "_UndoLink | None"
    action: Move | Deal
    effects: tuple[Effect, ...]

    @property
    def showed_a_card(self) -> bool:
        return isinstance(self.action, Deal) or any(effect.turned for effect in self.effects)


def score(moves: int, runs: int) -> int:
    return max(0, 500 - moves + 100 * runs)


@dataclass(frozen=True, slots=True)
class Game:
    """An immutable game. `seq` counts accepted actions; `moves` counts moves and undos.

    `peeks` counts the undos of an action that showed a card: a deal from the stock, or a move that turned one.
    """

    table: Table
    status: Status = Status.PLAYING
    seq: int = 0
    moves: int = 0
    undos: int = 0
    best: Progress = Progress(0, 0)  # noqa: RUF009 (a tuple, so it is safe to share)
    peeks: int = 0
    _last: _UndoLink | None = field(default=None, repr=False, compare=False)

    @classmethod
    def start(cls, deck: Sequence[Card]) -> Self:
        """A new game. Raises `Malformed` unless `deck` is a whole pack."""
        return cls(lay_out(deck))

    @property
    def score(self) -> int:
        return score(self.moves, len(self.table.runs))

    @property
    def can_undo(self) -> bool:
        return self._last is not None and self.status is Status.PLAYING

    @property
    def undo_peeks(self) -> bool:
        """Whether an undo now would be a peek."""
        return self._last is not None and self.status is Status.PLAYING and self._last.showed_a_card

    def apply(self, action: Action) -> "Game":
        """The game after `action`, in constant time. Raises `Illegal`."""
        if self.status is not Status.PLAYING:
            raise Illegal(Refusal.GAME_OVER)
        if isinstance(action, Resign):
            return replace(self, status=Status.RESIGNED, seq=self.seq + 1)
        if self.seq >= MAX_ACTIONS:
            raise Illegal(Refusal.TOO_MANY_ACTIONS)
        if isinstance(action, Undo):
            if self._last is None:
                raise Illegal(Refusal.NOTHING_TO_UNDO)
            before, undone, effects = self._last
            table, peeks = retreat(self.table, undone, effects), self.peeks + self._last.showed_a_card
            return Game(table, self.status, self.seq + 1, self.moves + 1, self.undos + 1, self.best, peeks, before)

        table, effects = advance(self.table, action)
        return Game(
            table,
            Status.WON if table.won else Status.PLAYING,
            self.seq + 1,
            self.moves + isinstance(action, Move),
            self.undos,
            max(self.best, Progress(len(table.runs), table.turned)) if effects else self.best,
            self.peeks,
            _UndoLink(self._last, action, effects),
        )

    def replay(self, actions: Iterable[Action]) -> "Game":
        """The game after each of `actions` in turn. Raises `Illegal`."""
        game = self
        for action in actions:
            game = game.apply(action)
        return game

    def expire(self) -> "Game":
        """The game once its time has run out. One that has already ended stays as it is."""
        return replace(self, status=Status.EXPIRED) if self.status is Status.PLAYING else self
