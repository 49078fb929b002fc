"""A game's log as the JSON of a replay, a record or a review. A long one is worked out in a process with no Django."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, repeat
from typing import Any

import msgspec

import game as rules
from game.cards import Deck
from game.records import write_record

Frame = dict[str, Any]

_encoder = msgspec.json.Encoder()


def replay(deck: Deck, actions: Sequence[rules.Action], times_ms: Iterable[int | None]) -> bytes:
    return b'{"frames":%b}' % _array(_frames(rules.Game.start(deck), actions, times_ms))


def record(deck: Deck, actions: Sequence[rules.Action], times_ms: Sequence[int], key: bytes, expired: bool) -> bytes:
    return _encoder.encode(write_record(key, deck, actions, times_ms, expired=expired))


def review(
    deck: Deck, actions: Sequence[rules.Action], _times_ms: object, at: int, line: Sequence[rules.Action], lost: bool
) -> bytes:
    """`line` wins after the first `at` actions, and `lost` says that nothing does after one more."""
    start = rules.Game.start(deck)
    positions = accumulate(actions, rules.Game.apply, initial=start)
    ready = {
        "status": "ready",
        "last_winnable": at,
        "line": [rules.action_to_json(action) for action in line],
        "proved_lost": lost,
        "played": rules.action_to_json(actions[at]) if at < len(actions) else None,
        "progress": [(len(position.table.runs), position.table.turned) for position in positions],
        "frames": msgspec.Raw(_array(_frames(start.replay(actions[:at]), line, repeat(None)))),
    }
    return _encoder.encode(ready)


def _array(frames: Iterable[Frame]) -> bytes:
    """Each is encoded as it is made. As objects, a long game's would take ten times the memory."""
    return b"[%b]" % b",".join(map(_encoder.encode, frames))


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
        str(index): column._asdict()
        for index, column in enumerate(view.columns)
        if before is None or column != before.columns[index]
    }
    return {
        "action": action and rules.action_to_json(action),
        "columns": changed,
        "stock": view.stock,
        "runs": view.runs,
        "turned": view.turned,
        "score": played.score,
        "moves": played.moves,
        "at_ms": at_ms,
    }
