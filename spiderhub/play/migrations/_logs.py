"""Reads a stored log for a data migration, which has only the historical models. Django skips this file by its name."""

import json
import zlib
from typing import Any

import msgspec

import game as rules

_PLAIN: tuple[rules.Action, ...] = (rules.Deal(), rules.Undo(), rules.Resign())


def position_after(apps: Any, game_id: str, deck: str, seq: int) -> rules.Game | None:
    """The game after its first `seq` actions, or None if its log is damaged."""
    packed = apps.get_model("play", "PackedLog").objects.filter(game=game_id).first()
    rows = apps.get_model("play", "LoggedAction").objects.filter(game=game_id, seq__lt=seq).order_by("seq")
    try:
        actions = _unpack(bytes(packed.data)) if packed else []
        for number, text in rows.values_list("seq", "action"):
            if number == len(actions):
                actions.append(rules.action_from_json(json.loads(text)))
        return rules.Game.start(tuple(deck.split())).replay(actions[:seq]) if len(actions) >= seq else None
    except (ValueError, zlib.error, msgspec.DecodeError, rules.Illegal, rules.Malformed):
        return None


def peeks_after(apps: Any, game_id: str, deck: str, seq: int, undos: int) -> int:
    """Where the log cannot say, every undo counts as a peek."""
    position = position_after(apps, game_id, deck, seq)
    return position.peeks if position else undos


def _unpack(data: bytes) -> list[rules.Action]:
    codes, _ = msgspec.msgpack.decode(zlib.decompress(data[1:]), type=tuple[list[int], list[int]])
    return [_PLAIN[code] if 0 <= code < 3 else rules.Move(code // 10 % 10, code % 10, code // 100) for code in codes]
