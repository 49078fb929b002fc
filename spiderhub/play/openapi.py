from typing import Annotated, Literal, NotRequired, TypedDict

import msgspec

from game import Status
from game.actions import ActionJson
from game.cards import RANKS, SUITS
from game.coach import Missed
from spiderhub.accounts.openapi import Player
from spiderhub.core.json_views import Suits
from spiderhub.core.openapi import Operation, Path, about
from spiderhub.deals.openapi import Deal
from spiderhub.play import api

Action = Annotated[ActionJson, about('`["move", from, to, count]`, `["deal"]`, `["undo"]` or `["resign"]`.')]
Card = Annotated[str, msgspec.Meta(pattern=f"^[{RANKS}][{SUITS}]$")]
Place = Annotated[int | None, about("In a challenge. Equal results share one, and a game with no move has none.")]
Percentile = Annotated[int | None, about("The percentage of the others that the asker is ahead of.")]


class Counts(TypedDict):
    status: Status
    runs: Annotated[int, about("In the best position reached.")]
    turned: Annotated[int, about("In the best position reached.")]
    score: int
    moves: Annotated[int, about("Undos included.")]
    undos: int
    hints: int
    elapsed_ms: int


class Strictness(TypedDict):
    peeks: Annotated[int, about("Undos of an action that showed a card.")]
    strict: Annotated[bool, about("It has no peek and no hint.")]


class Entry(Player, Counts, Strictness):
    """A ranked game on a deal's board."""

    rank: int
    game: str


class OwnEntry(Entry):
    place: Place


class Game(TypedDict):
    """One player's attempt at a deal."""

    id: str
    url: Path
    socket: Path
    ranked: bool
    strict_required: Annotated[bool, about("A peek or a hint is refused.")]
    deal: Deal


class Placing(TypedDict):
    code: str
    url: Path
    socket: Path
    race: bool
    friendly: bool
    open: bool
    place: Place
    placed: int


class Yardstick(TypedDict):
    """How a house bot did on a daily. It has no rank."""

    level: int
    name: str
    status: Status
    runs: int
    turned: int
    moves: int
    you: Annotated[Literal["ahead", "level", "behind"] | None, about("Where the asker's ended game stands beside it.")]


class ClubLink(TypedDict):
    name: str
    url: Path


class Rank(TypedDict):
    rank: int
    total: int


class GameDetail(Game):
    status: Status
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
    ticket: Annotated[str | None, about("For the site's own pages, which use it to hear that the board has changed.")]


class Result(TypedDict):
    status: Status
    score: int
    moves: int
    runs: int
    peeks: int


class Record(TypedDict):
    """All that is needed to check a game with no server."""

    format: Literal["spiderhub-game"]
    version: int
    suits: Suits
    key: str
    commitment: str
    deck: list[Card]
    actions: list[Action]
    times_ms: list[int]
    result: Result


class Column(TypedDict):
    down: Annotated[int, about("How many cards are face down.")]
    up: Annotated[list[Card], about("Covered cards first.")]


class Frame(TypedDict):
    action: Action | None
    columns: Annotated[dict[str, Column], about("By number. After the first frame, only those that changed.")]
    stock: int
    runs: Annotated[list[str], about("The suits of the completed runs.")]
    turned: int
    score: int
    moves: int
    at_ms: int | None


class Replay(TypedDict):
    frames: list[Frame]


class Review(TypedDict):
    """Ask again every second or two while it is pending."""

    status: Literal["pending", "ready"]
    last_winnable: Annotated[int | None, about("`line` wins from the position after so many actions.")]
    line: list[Action]
    proved_lost: NotRequired[Annotated[bool, about("No win exists after `played`. Otherwise none was found.")]]
    played: NotRequired[Action | None]
    progress: NotRequired[Annotated[list[tuple[int, int]], about("The runs and cards turned at each position.")]]
    frames: NotRequired[list[Frame]]


class Lesson(TypedDict):
    seq: Annotated[int, about("How many actions came before it.")]
    played: Action
    better: Annotated[list[Action], about("It ends no later than its first action that shows a card.")]
    reason: Missed


class Lessons(TypedDict):
    """Ask again every second or two while it is pending."""

    status: Literal["pending", "ready"]
    lessons: list[Lesson]


OPERATIONS = {
    api.record: Operation("An ended game's record, once its deal is unsealed", Record),
    api.replay: Operation("The views that a game went through. Its own player may always ask", Replay),
    api.review: Operation("Where an ended game could last be won, once its deal is unsealed", Review),
    api.game_lessons: Operation("Where one's own ended game had a better plan in sight", Lessons, needs_player=True),
    api.solution: Operation("The solver's win, once the deal is unsealed", Replay),
}
