"""Reading a game's log, which is a packed value followed by a row for each action since. Either may be absent.

A job packs an ended game's rows, and a game that is played on from another begins with a packed value. Only this module
reads a log. Migrations, which cannot use today's models, have `migrations/_logs.py`.
"""

import json
import zlib
from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import cache, lru_cache
from itertools import accumulate, pairwise
from typing import NamedTuple

import msgspec

import game as rules
from game.cards import Deck
from spiderhub.core.errors import Refused
from spiderhub.play.models import Game, LoggedAction, PackedLog

_FORMAT = b"\1"
"""Then zlib over MessagePack: a list of action codes, and a list of the milliseconds between actions."""
_PLAIN: tuple[rules.Action, ...] = (rules.Deal(), rules.Undo(), rules.Resign())
"""Their codes are their indexes. A move's is the decimal digits of its count, source and target."""


class Log(NamedTuple):
    """Each action, and the game's clock at it."""

    actions: list[rules.Action]
    times_ms: list[int]


class Damaged(Exception):
    """A stored log that cannot be read. The message says where."""


def read(game: Game) -> Log:
    """The actions that this row counts, even if more have been made since it was loaded."""
    if not game.seq:
        return Log([], [])
    if isinstance(log := read_many([game])[game.pk], Log):
        return log
    if not Game.objects.filter(pk=game.pk).exists():
        raise Refused("not_found")
    raise log


def read_many(games: Collection[Game]) -> dict[str, Log | Damaged]:
    """By game, in two queries. A game that has been deleted meanwhile reads as damaged."""
    ids = [game.pk for game in games if game.seq]
    # Rows first: packing writes the value as it deletes them, so whatever this misses, the next query finds.
    rows = defaultdict(list)
    stored = LoggedAction.objects.filter(game__in=ids).order_by("game", "seq")
    for game_id, seq, action, at_ms in stored.values_list("game", "seq", "action", "at_ms"):
        rows[game_id].append((seq, action, at_ms))
    packed = dict(PackedLog.objects.filter(game__in=ids).values_list("game", "data"))
    logs: dict[str, Log | Damaged] = {}
    for game in games:
        try:
            log = unpack(bytes(packed[game.pk])) if game.pk in packed else Log([], [])
            for seq, action, at_ms in rows[game.pk]:
                if seq == len(log.actions):
                    log.actions.append(_decoded(action, seq))
                    log.times_ms.append(at_ms)
            if len(log.actions) < game.seq:
                raise Damaged(f"action {len(log.actions)} is missing")
            logs[game.pk] = Log(log.actions[: game.seq], log.times_ms[: game.seq])
        except Damaged as damage:
            logs[game.pk] = damage
    return logs


def replay(deck: Deck, actions: Sequence[rules.Action]) -> rules.Game:
    """Raises `Illegal`."""
    return _opening(deck).replay(actions)


@lru_cache(maxsize=16)
def _opening(deck: Deck) -> rules.Game:
    """A game never changes, so all who play a daily share its first position."""
    return rules.Game.start(deck)


def replayed(game: Game) -> rules.Game:
    played = replay(game.deal.cards, read(game).actions)
    return played.expire() if game.status == rules.Status.EXPIRED else played


def pack(log: Log) -> bytes:
    gaps = [later - earlier for earlier, later in pairwise([0, *log.times_ms])]
    return _FORMAT + zlib.compress(msgspec.msgpack.encode([list(map(_code, log.actions)), gaps]))


def unpack(data: bytes) -> Log:
    try:
        if not data.startswith(_FORMAT):
            raise ValueError(data[:1])
        codes, gaps = msgspec.msgpack.decode(zlib.decompress(data[1:]), type=tuple[list[int], list[int]])
        return Log(list(map(_action, codes)), list(accumulate(gaps)))
    except (ValueError, zlib.error, msgspec.DecodeError):
        raise Damaged("its packed log cannot be read") from None


@cache
def row_text(action: rules.Action) -> str:
    """An action as a `LoggedAction` holds it."""
    return json.dumps(rules.action_to_json(action), separators=(",", ":"))


def _decoded(text: str, seq: int) -> rules.Action:
    try:
        return _from_row_text(text)
    except ValueError:
        raise Damaged(f"action {seq} cannot be read") from None


@cache
def _from_row_text(text: str) -> rules.Action:
    return rules.action_from_json(json.loads(text))


def _code(action: rules.Action) -> int:
    if isinstance(action, rules.Move):
        return 100 * action.count + 10 * action.source + action.target
    return _PLAIN.index(action)


@cache
def _action(code: int) -> rules.Action:
    return _PLAIN[code] if 0 <= code < len(_PLAIN) else rules.Move(code // 10 % 10, code % 10, code // 100)
