from typing import Annotated

from msgspec import UNSET, Struct, UnsetType

from spiderhub.accounts.replies import Named
from spiderhub.challenges.models import Kind
from spiderhub.core.head_to_head import ResultWord
from spiderhub.core.replies import Path, Timestamp, about
from spiderhub.deals.replies import Deal
from spiderhub.play.replies import Counts, Place


class Seated(Named):
    you: bool
    host: bool
    present: Annotated[bool, about("In a lobby.")]
    bot: bool
    level: Annotated[int | None, about("A house bot's.")]


class ChallengeEntry(Counts):
    name: str
    you: bool
    host: bool
    present: Annotated[bool, about("In a lobby.")]
    bot: bool
    level: Annotated[int | None, about("A house bot's.")]
    rank: Annotated[int, about("It only numbers the list.")]
    place: Place
    guest: bool
    former: Annotated[bool, about("Its player has gone.")]
    game: str | None
    rating_before: Annotated[int, about("In a match.")] | UnsetType = UNSET
    provisional: Annotated[bool, about("In a match.")] | UnsetType = UNSET
    result: Annotated[ResultWord, about("Once a match is decided.")] | UnsetType = UNSET
    rating: Annotated[int, about("Once a rated match is decided.")] | UnsetType = UNSET
    rating_change: Annotated[int, about("Once a rated match is decided.")] | UnsetType = UNSET


class Challenge(Struct):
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
    closes_at: Timestamp
    entry_closes_at: Annotated[Timestamp, about("No game begins after it. On a daily it is midnight at the latest.")]
    starts_in_ms: Annotated[int | None, about("Null until the start signal is given.")]
    can_start: bool
    rematch: Annotated[Path | None, about("Null again if it closes with no game.")]
    entries: Annotated[list[ChallengeEntry], about("In the order of standing, games in play included.")]
    waiting: Annotated[list[Seated], about("Those with a seat and no game yet.")]
    rated: Annotated[bool, about("Of a match.")] | UnsetType = UNSET
    unrated: Annotated[str | None, about("Why a match moves no rating, as docs/matches.md lists.")] | UnsetType = UNSET
    void: Annotated[bool, about("The match has no winner either.")] | UnsetType = UNSET
