from datetime import datetime
from typing import Annotated, TypedDict

from spiderhub.core.json_views import Suits
from spiderhub.core.openapi import Operation, Path, about
from spiderhub.tournaments import api


class TournamentRow(TypedDict):
    rank: Annotated[int, about("Equal points share one.")]
    entrant: int
    name: Annotated[str, about("What they go by here.")]
    points: float
    rounds: Annotated[list[float | None], about("The points from each finished round. Null where they had no seat.")]
    you: bool
    bot: bool
    active: Annotated[bool, about("They get a seat in the next round.")]


class Tournament(TypedDict):
    """An evening of races, whose points add up."""

    code: str
    url: Path
    socket: Path
    title: str
    suits: Suits
    rounds: int
    minutes: float
    strict: bool
    over: bool
    number: Annotated[int, about("How many rounds have started.")]
    round: Annotated[str | None, about("The code of the current or last round's challenge.")]
    playing: Annotated[bool, about("That round is being played.")]
    next_at: Annotated[datetime | None, about("When the next round starts by itself.")]
    table: list[TournamentRow]


OPERATIONS = {
    api.create: Operation("Make a tournament, and join it", Tournament, api.NewTournament),
    api.detail: Operation("Read a tournament", Tournament),
    api.join: Operation("Join from the next round on, or change one's name in it", Tournament, api.Entering),
    api.leave: Operation("Sit out the later rounds", Tournament, needs_player=True),
    api.remove: Operation("Remove a player, as its host", Tournament, api.ChosenEntrant, needs_player=True),
    api.start: Operation("Start the next round", Tournament, needs_player=True),
    api.cut: Operation("End the round now, as its host", Tournament, needs_player=True),
    api.end: Operation("End the tournament now, as its host", Tournament, needs_player=True),
}
