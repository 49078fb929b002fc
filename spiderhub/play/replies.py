from typing import Annotated, Literal, Self

from msgspec import Struct

from game import Status
from game.coach import Goal, Missed
from game.hints import Reason
from spiderhub.core.replies import Path, about
from spiderhub.deals.replies import Deal
from spiderhub.play import models
from spiderhub.play.frames import Action

Place = Annotated[int | None, about("In a challenge. Equal results share one, and a game with no move has none.")]


class Counts(Struct):
    status: Status
    runs: Annotated[int, about("In the best position reached.")]
    turned: Annotated[int, about("In the best position reached.")]
    score: int
    moves: Annotated[int, about("Undos included.")]
    undos: int
    hints: int
    elapsed_ms: int
    peeks: Annotated[int, about("Undos of an action that showed a card.")]
    strict: Annotated[bool, about("It has no peek and no hint.")]


class Entry(Counts):
    """A ranked game on a deal's board."""

    rank: int
    name: str
    guest: bool
    game: str


class Game(Struct):
    """One player's attempt at a deal."""

    id: str
    url: Path
    socket: Path
    ranked: bool
    strict_required: Annotated[bool, about("A peek or a hint is refused.")]
    deal: Deal

    @classmethod
    def of(cls, game: models.Game) -> Self:
        return cls(
            id=game.pk,
            url=game.get_absolute_url(),
            socket=game.socket_path,
            ranked=game.ranked,
            strict_required=game.strict_required,
            deal=Deal.of(game.deal),
        )


class Lesson(Struct):
    seq: Annotated[int, about("How many actions came before it.")]
    played: Action
    better: Annotated[list[Action], about("It ends no later than its first action that shows a card.")]
    reason: Missed


class Lessons(Struct):
    """Ask again every second or two while it is pending."""

    status: Literal["pending", "ready"]
    lessons: list[Lesson]


class Plan(Struct):
    """What the first hint begins."""

    actions: list[Action]
    steps: int
    goal: Goal
    runs: Annotated[int, about("The runs that it completes.")]
    joins: Annotated[int, about("The joins in suit that it gains, or loses.")]
    empty_before: int
    empty_after: int


class Hints(Struct):
    actions: Annotated[list[Action], about("Best first. None means a dead end.")]
    reasons: list[Reason]
    plan: Plan | None
