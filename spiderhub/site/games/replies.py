from typing import Annotated

from msgspec import Struct

from game import Status
from spiderhub.core.head_to_head import ResultWord
from spiderhub.core.replies import Path, about
from spiderhub.leaderboards.replies import Percentile, Yardstick
from spiderhub.play.replies import Entry, Game, Place
from spiderhub.rivals.replies import RivalGame


class OwnEntry(Entry):
    place: Place


class Opponent(Struct):
    """Someone who has finished the same challenge."""

    name: str
    game: str
    runs: int
    turned: int
    moves: int
    elapsed_ms: int
    result: Annotated[ResultWord, about("The asker's.")]


class Placing(Struct):
    code: str
    url: Path
    socket: Path
    race: bool
    friendly: bool
    open: bool
    place: Place
    placed: int
    can_close: Annotated[bool, about("The player is its host, and it has free seats to give up.")]
    opponents: Annotated[list[Opponent], about("Best first, once the game has ended. A round has none.")]


class ClubLink(Struct):
    name: str
    url: Path


class Rank(Struct):
    rank: int
    total: int


class GameDetail(Game):
    status: Status
    runs: Annotated[int, about("In the best position reached.")]
    turned: Annotated[int, about("In the best position reached.")]
    sealed: bool
    struck: bool
    played_on: Annotated[bool, about("It began partway through another game or a solution.")]
    rankable: Annotated[bool, about("Whether a first game on its deal would still be ranked.")]
    starts_in_ms: int
    entry: OwnEntry | None
    total: Annotated[int, about("The entries on its deal's board.")]
    percentile: Percentile
    share: Annotated[str | None, about("The result, as text.")]
    challenge: Placing | None
    strict_rank: Annotated[Rank | None, about("On its deal's Strict board.")]
    points: Annotated[int | None, about("What a listed daily earned.")]
    yardsticks: list[Yardstick]
    clubs: Annotated[list[ClubLink], about("Its player's clubs in which this daily counts.")]
    strict_clubs_missed: Annotated[list[ClubLink], about("Those in which it would have, had it been strict.")]
    rivals: Annotated[list[RivalGame], about("The friends whose games count against this one, best first.")]
    ticket: Annotated[str | None, about("For the site's own pages, which use it to hear that the board has changed.")]
