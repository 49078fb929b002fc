"""A game's log as the JSON of a replay, a record or a review. A long one is worked out in a process with no Django."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, repeat
from typing import Annotated, Literal, cast

import msgspec
from msgspec import UNSET, Struct, UnsetType

import game as rules
from game import Status
from game.actions import ActionJson
from game.cards import RANKS, SUITS, Deck
from game.records import write_record
from spiderhub.core.replies import Encoded, SuitCount, about

Action = Annotated[ActionJson, about('`["move", from, to, count]`, `["deal"]`, `["undo"]` or `["resign"]`.')]
Card = Annotated[str, msgspec.Meta(pattern=f"^[{RANKS}][{SUITS}]$")]

_encoder = msgspec.json.Encoder()


class Result(Struct):
    status: Status
    score: int
    moves: int
    runs: int
    peeks: int


class Record(Struct):
    """All that is needed to check a game with no server."""

    format: Literal["spiderhub-game"]
    version: int
    suits: SuitCount
    key: str
    commitment: str
    deck: list[Card]
    actions: list[Action]
    times_ms: list[int]
    result: Result


class Column(Struct):
    down: Annotated[int, about("How many cards are face down.")]
    up: Annotated[list[Card], about("Covered cards first.")]


class Frame(Struct):
    action: Action | None
    columns: Annotated[dict[str, Column], about("By number. After the first frame, only those that changed.")]
    stock: int
    runs: Annotated[list[str], about("The suits of the completed runs.")]
    turned: int
    score: int
    moves: int
    at_ms: int | None


class Replay(Struct):
    frames: list[Frame]


class Review(Struct):
    """Ask again every second or two while it is pending."""

    status: Literal["pending", "ready"]
    last_winnable: Annotated[int | None, about("`line` wins from the position after so many actions.")]
    line: list[Action]
    proved_lost: Annotated[bool, about("No win exists after `played`. Otherwise none was found.")] | UnsetType = UNSET
    played: Action | UnsetType | None = UNSET
    progress: Annotated[list[tuple[int, int]], about("The runs and cards turned at each position.")] | UnsetType = UNSET
    frames: list[Frame] | UnsetType = UNSET


def replay(deck: Deck, actions: Sequence[rules.Action], times_ms: Iterable[int | None]) -> Encoded[Replay]:
    return Encoded(_encoder.encode(Replay(_array(_frames(rules.Game.start(deck), actions, times_ms)))))


def record(
    deck: Deck, actions: Sequence[rules.Action], times_ms: Sequence[int], key: bytes, expired: bool
) -> Encoded[Record]:
    written = write_record(key, deck, actions, times_ms, expired=expired)
    return Encoded(_encoder.encode(Record(result=Result(**written.pop("result")), **written)))


def review(
    deck: Deck, actions: Sequence[rules.Action], _times_ms: object, at: int, line: Sequence[rules.Action], lost: bool
) -> Encoded[Review]:
    """`line` wins after the first `at` actions, and `lost` says that nothing does after one more."""
    start = rules.Game.start(deck)
    positions = accumulate(actions, rules.Game.apply, initial=start)
    ready = Review(
        status="ready",
        last_winnable=at,
        line=[rules.action_to_json(action) for action in line],
        proved_lost=lost,
        played=rules.action_to_json(actions[at]) if at < len(actions) else None,
        progress=[(len(position.table.runs), position.table.turned) for position in positions],
        frames=_array(_frames(start.replay(actions[:at]), line, repeat(None))),
    )
    return Encoded(_encoder.encode(ready))


def _array(frames: Iterable[Frame]) -> list[Frame]:
    """JSON that stands in for the list. As objects, a long game's frames would take ten times the memory."""
    return cast(list[Frame], msgspec.Raw(b"[%b]" % b",".join(map(_encoder.encode, frames))))


def _frames(played: rules.Game, actions: Iterable[rules.Action], times_ms: Iterable[int | None]) -> Iterator[Frame]:
    """The view of `played`, then the view after each action. A frame holds only the columns that changed."""
    view = rules.View.of(played.table)
    yield _frame(None, played, view, None, 0)
    for action, at_ms in zip(actions, times_ms, strict=False):
        played, before = played.apply(action), view
        view = rules.View.of(played.table)
        yield _frame(action, played, view, before, at_ms)


def _frame(
    action: rules.Action | None, played: rules.Game, view: rules.View, before: rules.View | None, at_ms: int | None
) -> Frame:
    changed = {
        str(index): Column(column.down, list(column.up))
        for index, column in enumerate(view.columns)
        if before is None or column != before.columns[index]
    }
    return Frame(
        action=None if action is None else rules.action_to_json(action),
        columns=changed,
        stock=view.stock,
        runs=list(view.runs),
        turned=view.turned,
        score=played.score,
        moves=played.moves,
        at_ms=at_ms,
    )
