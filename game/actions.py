"""What a player can do, and its JSON form."""

import reprlib
from dataclasses import dataclass
from typing import Any, TypeAlias

from game.cards import DECK_SIZE
from game.errors import Malformed

COLUMNS = 10


@dataclass(frozen=True, slots=True)
class Move:
    """Move the top `count` cards of column `source` to column `target`."""

    source: int
    target: int
    count: int

    def __post_init__(self) -> None:
        if not (type(self.source) is type(self.target) is type(self.count) is int):
            raise Malformed("a move takes three whole numbers")
        if not (0 <= self.source < COLUMNS and 0 <= self.target < COLUMNS):
            raise Malformed(f"columns are numbered 0 to {COLUMNS - 1}")
        if not 1 <= self.count <= DECK_SIZE:
            raise Malformed(f"a move's count is 1 to {DECK_SIZE}")


@dataclass(frozen=True, slots=True)
class Deal:
    """Deal one card from the stock to each column."""


@dataclass(frozen=True, slots=True)
class Undo:
    """Take back the last move or deal that still stands."""


@dataclass(frozen=True, slots=True)
class Resign:
    """End the game."""


Action: TypeAlias = Move | Deal | Undo | Resign
ActionJson: TypeAlias = list[str | int]

_BY_NAME: dict[str, Action] = {"deal": Deal(), "undo": Undo(), "resign": Resign()}
_NAMES = {action: name for name, action in _BY_NAME.items()}


def action_to_json(action: Action) -> ActionJson:
    """``["move", from, to, count]``, ``["deal"]``, ``["undo"]`` or ``["resign"]``."""
    if isinstance(action, Move):
        return ["move", action.source, action.target, action.count]
    return [_NAMES[action]]


def action_from_json(value: Any) -> Action:
    """The inverse of `action_to_json`. Raises `Malformed` for anything else."""
    match value:
        case ["move", source, target, count]:
            return Move(source, target, count)
        case [str(name)] if name in _BY_NAME:
            return _BY_NAME[name]
    raise Malformed(f"{reprlib.repr(value)} is not an action")
