from datetime import date
from typing import Annotated, TypedDict

from spiderhub.clubs import api
from spiderhub.core.json_views import Suits
from spiderhub.core.openapi import Operation, Path, about

ClubSeason = TypedDict("ClubSeason", {"from": date, "to": date, "dropped": int})
Champion = TypedDict("Champion", {"from": date, "to": date, "name": str | None, "points": int})


class ClubRow(TypedDict):
    rank: Annotated[int, about("Equal points share one.")]
    member: int
    name: Annotated[str, about("What they go by here.")]
    points: int
    days: Annotated[dict[str, int], about("Points by date, dropped days included.")]
    you: bool


class Club(TypedDict):
    """Members whose dailies add up in one table for each season."""

    id: str
    url: Path
    invite: str
    name: str
    suits: Suits
    strict: bool
    owner: Annotated[int | None, about("Their `member`.")]
    season: ClubSeason
    table: list[ClubRow]
    champions: list[Champion]


class LeftClub(TypedDict):
    url: Path


OPERATIONS = {
    api.create: Operation("Make a club, and join it", Club, api.NewClub),
    api.join: Operation("Join a club, or change one's name in it", Club, api.Joining),
    api.detail: Operation("Read a club, as a member", Club, needs_player=True),
    api.spreadsheet: Operation(
        "Its table, for a spreadsheet", str, query=(api.ChosenSeason,), needs_player=True, media_type="text/csv"
    ),
    api.change: Operation("Set its name or season, as its owner", Club, api.ClubChanges, needs_player=True),
    api.renew_link: Operation("Replace its invitation, as its owner", Club, needs_player=True),
    api.remove: Operation(
        "Remove a member and renew the link, as its owner", Club, api.ChosenMember, needs_player=True
    ),
    api.hand_on: Operation("Make another member its owner", Club, api.ChosenMember, needs_player=True),
    api.leave: Operation("Leave a club", LeftClub, needs_player=True),
}
