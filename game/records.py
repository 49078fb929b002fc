"""The record of a game: everything needed to check it with no server."""

import json
import re
import reprlib
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from game.actions import Action, action_from_json, action_to_json
from game.cards import Card, Deck, in_usual_suits, suit_count
from game.errors import Illegal, Malformed
from game.keys import KEY_BYTES, commitment, shuffle
from game.play import Game, Status
from game.reading import END_OF_FILE, is_binary, read_cards

FORMAT = "spiderhub-game"
VERSION = 1


class Untrue(ValueError):
    """A record that can be read, but that its own cards contradict."""


def result_of(game: Game) -> dict[str, str | int]:
    runs = len(game.table.runs)
    return {"status": game.status.value, "score": game.score, "moves": game.moves, "runs": runs, "peeks": game.peeks}


def write_record(
    key: bytes, deck: Sequence[Card], actions: Sequence[Action], times_ms: Sequence[int], *, expired: bool = False
) -> dict[str, Any]:
    """A record as JSON values. Its result comes from replaying `actions`."""
    game = Game.start(deck).replay(actions)
    return {
        "format": FORMAT,
        "version": VERSION,
        "suits": suit_count(deck),
        "key": key.hex(),
        "commitment": commitment(key),
        "deck": list(deck),
        "actions": [action_to_json(action) for action in actions],
        "times_ms": list(times_ms),
        "result": result_of(game.expire() if expired else game),
    }


def verify(text: str) -> Game:
    """Replay a record. Raises `Malformed` or `Untrue`, naming the first wrong field or action."""
    record = _parse(text)
    deck = _deck(record.get("deck"))
    for name, value in (("format", FORMAT), ("version", VERSION), ("suits", suit_count(deck))):
        _check(name, record.get(name), value)
    if record.get("key") is not None:
        key = _key(record["key"])
        if shuffle(key, suit_count(deck)) != deck:
            raise Untrue("key: it does not shuffle to this deck")
        _check("commitment", record.get("commitment"), commitment(key))
    game = _replay(deck, record.get("actions"))
    if record.get("times_ms") is not None:
        _check_times(record["times_ms"], game.seq)
    if (claimed := record.get("result")) is None:
        return game
    if not isinstance(claimed, dict):
        raise Malformed("result: it must be an object")
    # The clock ends an expired game, so no action shows it.
    if claimed.get("status") == Status.EXPIRED:
        game = game.expire()
    for name, value in result_of(game).items():
        _check(f"result.{name}", claimed.get(name, value), value, required=True)
    return game


def is_record(text: str) -> bool:
    """Whether `text` begins as a record does."""
    return bool(re.match(r'\s*(```(json)?\s*)?{\s*"', text))


def deck_of(text: str) -> Deck:
    """The deck of a record, whatever its other fields say. Raises `Malformed`."""
    return _deck(_parse(text).get("deck"))


def _parse(text: str) -> dict[str, Any]:
    if is_binary(text):
        raise Malformed("not a record: it is not text")
    text = text.rstrip(END_OF_FILE)
    # A record that is copied out of a chat or an issue comes in a code fence.
    if text.lstrip().startswith("```"):
        text = text.strip().strip("`").removeprefix("json")
    if not text.strip():
        raise Malformed("not a record: the file is empty")
    try:
        record = json.loads(text, parse_float=_number, object_pairs_hook=_fields)
    except Malformed:
        raise
    except RecursionError:
        raise Malformed("not a record: it is nested too deeply") from None
    except json.JSONDecodeError as error:
        raise Malformed(f"not a record: line {error.lineno}, column {error.colno}: {error.msg}") from None
    except ValueError:
        raise Malformed("not a record: a number in it is too long") from None
    if not isinstance(record, dict):
        raise Malformed("not a record: it must be a JSON object with a deck and actions")
    return record


def _fields(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """A reader would see the first of two claims, and only the second would be checked."""
    for name, count in Counter(name for name, _ in pairs).items():
        if count > 1:
            raise Malformed(f"not a record: it has {reprlib.repr(name)} twice")
    return dict(pairs)


def _number(text: str) -> float:
    """JSON has one kind of number, and many programs write 5 as 5.0."""
    number = float(text)
    return int(number) if number.is_integer() else number


def _check(name: str, claimed: object, true: object, *, required: bool = False) -> None:
    if (claimed is not None or required) and (claimed != true or isinstance(claimed, bool)):
        raise Untrue(f"{name}: it is {reprlib.repr(claimed)}, but should be {true!r}")


def _deck(value: object) -> Deck:
    if isinstance(value, list) and all(isinstance(card, str) for card in value):
        value = " ".join(value)
    if not isinstance(value, str):
        raise Malformed("deck: it must be a list of 104 cards")
    try:
        return in_usual_suits(read_cards(value))
    except Malformed as error:
        raise Malformed(f"deck: {error}") from None


def _key(value: Any) -> bytes:
    try:
        if len(key := bytes.fromhex(value)) == KEY_BYTES:
            return key
    except (TypeError, ValueError):
        pass
    raise Malformed(f"key: it must be {2 * KEY_BYTES} hexadecimal digits")


def _replay(deck: Deck, actions: object) -> Game:
    if not isinstance(actions, list):
        raise Malformed("actions: it must be a list")
    game = Game.start(deck)
    for index, action in enumerate(actions):
        try:
            game = game.apply(action_from_json(action))
        except Malformed as error:
            raise Malformed(f"actions[{index}]: {error}") from None
        except Illegal as error:
            raise Untrue(f"actions[{index}]: {json.dumps(action)} is refused: {error.code}") from None
    return game


def _check_times(times: object, actions: int) -> None:
    if not isinstance(times, list) or not all(type(time) is int for time in times):
        raise Malformed("times_ms: it must be a list of whole numbers")
    if len(times) != actions:
        raise Untrue(f"times_ms: it has {len(times)} times for {actions} actions")
    for index, (earlier, later) in enumerate(pairwise([0, *times])):
        if later < earlier:
            raise Untrue(f"times_ms[{index}]: the clock runs backwards")
