"""A ranked game as boards and challenges list it."""

from typing import Any, NamedTuple

from spiderhub.play.models import Game, is_strict


def standing(runs: int, turned: int, moves: int) -> tuple[int, int, int]:
    """The lesser is the better: more runs, more cards turned, fewer moves. Less time only orders equals."""
    return -runs, -turned, moves


class Counts(NamedTuple):
    """How a game stands. The names are those of a `Game`'s fields, and of the API's."""

    status: str
    runs: int
    turned: int
    score: int
    moves: int
    undos: int
    peeks: int
    hints: int
    elapsed_ms: int

    @classmethod
    def of(cls, game: Game) -> "Counts":
        return cls._make(getattr(game, name) for name in cls._fields)

    @property
    def standing(self) -> tuple[int, int, int]:
        return standing(self.runs, self.turned, self.moves)

    def reply_fields(self) -> dict[str, Any]:
        """Those of `replies.Counts`."""
        return self._asdict() | {"strict": is_strict(self.peeks, self.hints)}
