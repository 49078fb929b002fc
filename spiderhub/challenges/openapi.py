from datetime import datetime
from typing import Annotated, Literal, NotRequired, TypedDict

from spiderhub.accounts.openapi import Named
from spiderhub.challenges import api
from spiderhub.challenges.models import Kind
from spiderhub.core.openapi import Operation, Path, about
from spiderhub.deals.openapi import Deal
from spiderhub.play.openapi import Counts, Place, Strictness


class Seated(Named):
    you: bool
    host: bool
    present: Annotated[bool, about("In a lobby.")]
    bot: bool
    level: Annotated[int | None, about("A house bot's.")]


class ChallengeEntry(Seated, Counts, Strictness):
    rank: Annotated[int, about("It only numbers the list.")]
    place: Place
    guest: bool
    former: Annotated[bool, about("Its player has gone.")]
    game: str | None
    rating_before: NotRequired[Annotated[int, about("In a match.")]]
    provisional: NotRequired[Annotated[bool, about("In a match.")]]
    result: NotRequired[Annotated[Literal["won", "drawn", "lost"], about("Once a match is decided.")]]
    rating: NotRequired[Annotated[int, about("Once a rated match is decided.")]]
    rating_change: NotRequired[Annotated[int, about("Once a rated match is decided.")]]


class Challenge(TypedDict):
    """A deal, a link, a number of seats and a deadline."""

    code: str
    url: Path
    socket: Path
    open: bool
    friendly: Annotated[bool, about("Anyone may have seen these cards.")]
    kind: Kind
    race: Annotated[bool, about("It has a lobby, and everyone starts on one signal.")]
    time_counts: Annotated[bool, about("Its winners are ordered by their time.")]
    strict: Annotated[bool, about("A peek or a hint is refused.")]
    deal: Deal
    host: str | None
    seats: int
    free_seats: int
    closes_at: datetime
    entry_closes_at: Annotated[datetime, about("No game begins after it. On a daily it is midnight at the latest.")]
    starts_in_ms: Annotated[int | None, about("Null until the start signal is given.")]
    can_start: bool
    rematch: Annotated[Path | None, about("Null again if it closes with no game.")]
    entries: Annotated[list[ChallengeEntry], about("In the order of standing, games in play included.")]
    waiting: Annotated[list[Seated], about("Those with a seat and no game yet.")]
    rated: NotRequired[Annotated[bool, about("Of a match.")]]
    unrated: NotRequired[Annotated[str | None, about("Why a match moves no rating, as docs/matches.md lists.")]]
    void: NotRequired[Annotated[bool, about("The match has no winner either.")]]


def _by_a_player(summary: str, body: type | None = None) -> Operation:
    return Operation(summary, Challenge, body, needs_player=True)


OPERATIONS = {
    api.create: Operation("Make a challenge", Challenge, api.NewChallenge),
    api.detail: Operation("Read a challenge", Challenge),
    api.join: Operation("Take a seat in a race's lobby", Challenge),
    api.start: _by_a_player("Give a race's start signal"),
    api.close: _by_a_player("Give up the free seats, as its host"),
    api.end: _by_a_player("Call it off before a game has begun, as its host"),
    api.leave: _by_a_player("Give back a seat that has no game yet, or stop waiting for a match"),
    api.decline: _by_a_player("Decline an invitation to it"),
    api.invite: _by_a_player("Put it in a friend's inbox", api.Invite),
    api.bot: _by_a_player("Seat a house bot in a race's lobby, or remove it, as its host", api.Bot),
    api.rematch: _by_a_player("Take a seat in its rematch, which is the reply"),
}
