from typing import Annotated, Literal, Self, cast

from msgspec import Struct

from spiderhub.core.replies import Path, about
from spiderhub.rivals import tallies

Result = Literal["won", "drawn", "lost"]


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
    result: Annotated[Result, about("The asker's.")]
    tally: Tally

    @classmethod
    def of(cls, met: tallies.Met) -> Self:
        return cls(met.name, *met.played, cast(Result, met.result), Tally(*met.tally))
