from datetime import date
from typing import Annotated

from msgspec import Struct, field

from spiderhub.core.replies import Path, SuitCount, about


class _Dated(Struct):
    first_day: date = field(name="from")
    last_day: date = field(name="to")


class ClubSeason(_Dated):
    dropped: int


class Champion(_Dated):
    name: str | None
    points: int


class ClubRow(Struct):
    rank: Annotated[int, about("Equal points share one.")]
    member: int
    name: Annotated[str, about("What they go by here.")]
    points: int
    days: Annotated[dict[str, int], about("Points by date, dropped days included.")]
    you: bool


class Club(Struct):
    """Members whose dailies add up in one table for each season."""

    id: str
    url: Path
    invite: str
    name: str
    suits: SuitCount
    strict: bool
    owner: Annotated[int | None, about("Their `member`.")]
    season: ClubSeason
    table: list[ClubRow]
    champions: list[Champion]


class LeftClub(Struct):
    url: Path
