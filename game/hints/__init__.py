"""Advice from the face-up cards alone."""

from dataclasses import dataclass
from enum import StrEnum

from game.actions import Deal, Move
from game.cards import RANK_OF
from game.table import fits, run_length
from game.view import View


class Reason(StrEnum):
    COMPLETES_RUN = "completes_run"
    TURNS_CARD = "turns_card"
    FREES_COLUMN = "frees_column"
    BUILDS_SUIT = "builds_suit"
    BUILDS_SEQUENCE = "builds_sequence"
    FILLS_COLUMN = "fills_column"
    PREPARES = "prepares"
    DEAL = "deal"


@dataclass(frozen=True)
class Hint:
    action: Move | Deal
    reason: Reason


def hints(view: View) -> list[Hint]:
    """Legal actions, best first. Empty at a dead end."""
    found = []
    for source, (down, up) in enumerate(view.columns):
        count = run_length(up)
        for target, (_, onto) in enumerate(view.columns):
            if not up or not fits(up[-count], onto):
                continue
            move, suited = Move(source, target, count), bool(onto) and onto[-1][1] == up[-1][1]
            if count == len(up) and down:
                found.append(Hint(move, Reason.TURNS_CARD))
            elif suited:
                found.append(Hint(move, Reason.BUILDS_SUIT))
            elif count < len(up) and RANK_OF[up[-count - 1]] != RANK_OF[up[-count]] + 1:
                found.append(Hint(move, Reason.BUILDS_SEQUENCE if onto else Reason.PREPARES))
    found.sort(key=lambda hint: list(Reason).index(hint.reason))
    sizes = [down + len(up) for down, up in view.columns]
    if view.stock and all(sizes):
        found.append(Hint(Deal(), Reason.DEAL))
    elif view.stock and sum(sizes) >= len(sizes):
        found.append(Hint(Move(sizes.index(max(sizes)), sizes.index(0), 1), Reason.FILLS_COLUMN))
    return found[:5]


def is_dead_end(view: View) -> bool:
    """Whether there is no hint to give."""
    return not hints(view)
