from typing import Annotated, Self

from msgspec import Struct

from game import Status
from spiderhub.challenges import progress
from spiderhub.core.head_to_head import ResultWord
from spiderhub.core.replies import Path, about
from spiderhub.play.models import Game
from spiderhub.rivals import tallies


class Tally(Struct):
    """From the asker's side."""

    won: int
    lost: int
    drawn: int
    streak: Annotated[int, about("The latest wins in a row, or below 0 the losses.")]


class Rival(Tally):
    name: str
    url: Annotated[Path, about("The page of the pair's meetings.")]


class Rivals(Struct):
    rivals: list[Rival]
    next: Path | None


class RivalGame(Struct):
    """A friend's game that counts in their tally with the asker."""

    name: str
    game: str
    runs: int
    turned: int
    moves: int
    result: Annotated[ResultWord, about("The asker's.")]
    tally: Tally

    @classmethod
    def of(cls, met: tallies.Met) -> Self:
        return cls(met.name, *met.played, met.result, Tally(*met.tally))


class Ghost(Struct):
    """A friend's finished game, as counts."""

    name: str
    status: Status
    runs: int
    turned: int
    moves: int
    elapsed_ms: int
    ghost: Annotated[list[list[int]], about("`[clock_ms, runs, turned]` at the start, and each time it got further.")]

    @classmethod
    def of(cls, game: Game) -> Self:
        steps = [list(step) for step in progress.ghost(game.pk, game.seq) or ()]
        counts = game.runs, game.turned, game.moves, game.elapsed_ms
        return cls(game.player.username, Status(game.status), *counts, steps)


class Ghosts(Struct):
    ghosts: list[Ghost]
