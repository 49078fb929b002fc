"""Hints with their reasons, and dead ends."""

from dataclasses import dataclass
from enum import StrEnum

from game.actions import COLUMNS, Deal, Move
from game.hints.columns import RANK_BITS, Position, position_of
from game.hints.course import choose, gains
from game.hints.planner import Goal, Shift, key_of, shifted, shifts
from game.view import View

MOST_HINTS = 5
_DEAD_END_POSITIONS = 40
"""A server asks about dead ends after every move, so that search is small."""


class Reason(StrEnum):
    COMPLETES_RUN = "completes_run"
    TURNS_CARD = "turns_card"
    FREES_COLUMN = "frees_column"
    BUILDS_SUIT = "builds_suit"
    BUILDS_SEQUENCE = "builds_sequence"
    LEADS_TO_RUN = "leads_to_run"
    LEADS_TO_TURN = "leads_to_turn"
    FILLS_COLUMN = "fills_column"
    PREPARES = "prepares"
    DEAL = "deal"


@dataclass(frozen=True)
class Hint:
    action: Move | Deal
    reason: Reason


def hints(view: View) -> list[Hint]:
    """Up to five legal actions, best first, or none if nothing is found to help.

    Taking the first hint again and again never returns to a position.
    """
    if is_dead_end(view):
        return []
    position, stock = position_of(view), bool(view.stock)
    deal = [Hint(Deal(), Reason.DEAL)] if stock and all(column.cards for column in position) else []
    if not (best := choose(position, stock=stock)):
        return []
    first = [_hint(position, best.shifts[0], best.goal)] if best.shifts else deal
    gainful = [shift for gain, shift in gains(position, stock) if gain > 0 and (shift,) != best.shifts[:1]]
    others = [_hint(position, shift, Goal.TIDY) for shift in gainful]
    last = deal if best.shifts else []
    return [*first, *others][: MOST_HINTS - len(last)] + last


def is_dead_end(view: View) -> bool:
    """Whether a quick search proves that no play turns a card, completes a run or allows a deal."""
    if view.stock:
        return sum([down + len(up) for down, up in view.columns]) < COLUMNS
    if not all(up for _, up in view.columns):
        return False
    positions = [position_of(view)]
    seen = {key_of(positions[0])}
    for position in positions:
        for shift, giver, taker in shifts(position, splitting=True):
            if not giver.cards or taker.completed or len(seen) > _DEAD_END_POSITIONS:
                return False
            if (key := key_of(after := shifted(position, shift))) not in seen:
                seen.add(key)
                positions.append(after)
    return True


def _hint(position: Position, shift: Shift, goal: Goal) -> Hint:
    return Hint(Move(*shift), _plain_reason(position, shift) or _distant_reason(position, shift, goal))


def _plain_reason(position: Position, shift: Shift) -> Reason | None:
    """What the move itself achieves."""
    source, target, count = shift
    giver, taker, after = position[source], position[target], shifted(position, shift)
    if after[target].completed:
        return Reason.COMPLETES_RUN
    if after[source].settled:
        return Reason.TURNS_CARD
    if not taker.cards:
        return None
    if not after[source].cards:
        return Reason.FREES_COLUMN
    if after[target].run > giver.run:
        return Reason.BUILDS_SUIT
    was_in_order = after[source].rank == (giver.cards[-count] & RANK_BITS) + 1
    return None if was_in_order else Reason.BUILDS_SEQUENCE


def _distant_reason(position: Position, shift: Shift, goal: Goal) -> Reason:
    if goal is Goal.DEAL and not position[shift[1]].cards:
        return Reason.FILLS_COLUMN
    return {Goal.TURN: Reason.LEADS_TO_TURN, Goal.RUN: Reason.LEADS_TO_RUN}.get(goal, Reason.PREPARES)
