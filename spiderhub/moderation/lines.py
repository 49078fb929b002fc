"""The line that a game took, once its undos are taken out."""

from collections.abc import Sequence
from itertools import takewhile

import game as rules

FEWEST_MOVES = 40
"""Fewer moves than this say too little, at any pace and along any line."""


def standing(actions: Sequence[rules.Action]) -> dict[int, rules.Move | rules.Deal]:
    """The moves and deals that were not undone, in order, by their places in the log."""
    kept: dict[int, rules.Move | rules.Deal] = {}
    for place, action in enumerate(actions):
        if isinstance(action, rules.Move | rules.Deal):
            kept[place] = action
        elif isinstance(action, rules.Undo) and kept:
            kept.popitem()
    return kept


def in_common(one: Sequence[rules.Action], other: Sequence[rules.Action]) -> int:
    """How many actions two lines begin with alike."""
    return len(list(takewhile(lambda pair: pair[0] == pair[1], zip(one, other, strict=False))))
