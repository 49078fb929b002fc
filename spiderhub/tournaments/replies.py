from typing import Annotated

from msgspec import Struct

from spiderhub.core.replies import Path, SuitCount, Timestamp, about


class TournamentRow(Struct):
    rank: Annotated[int, about("Equal points share one.")]
    entrant: int
    name: Annotated[str, about("What they go by here.")]
    points: float
    rounds: Annotated[list[float | None], about("The points from each finished round. Null where they had no seat.")]
    you: bool
    bot: bool
    active: Annotated[bool, about("They get a seat in the next round.")]


class Tournament(Struct):
    """An evening of races, whose points add up."""

    code: str
    url: Path
    socket: Path
    title: str
    suits: SuitCount
    rounds: int
    minutes: float
    strict: bool
    over: bool
    number: Annotated[int, about("How many rounds have started.")]
    round: Annotated[str | None, about("The code of the current or last round's challenge.")]
    playing: Annotated[bool, about("That round is being played.")]
    next_at: Annotated[Timestamp | None, about("When the next round starts by itself.")]
    table: list[TournamentRow]
