"""Hints with their reasons."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from game.actions import Deal, Move
from game.cards import RANK_OF
from game.coach.course import Search, cached_line, choose
from game.coach.planner import best_line
from game.coach.plans import Goal, Plan
from game.hints.dead_ends import is_dead_end
from game.table import run_length
from game.view import View

MOST_HINTS = 5
_TO_RANK_A_MOVE = 100
"""Positions."""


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
    """Only the first hint has a `plan`, which starts with its action."""

    action: Move | Deal
    reason: Reason
    plan: Plan | None = field(default=None, compare=False)


def hints(view: View) -> list[Hint]:
    """Up to five legal actions, best first, or none if nothing is found to help.

    Taking the first hint again and again never returns to a position.
    """
    if not (line := hinted_line(view)):
        return []
    first = next_step(view, line)
    legal = [action for action in view.legal_actions() if action != first.action]
    last = [Hint(Deal(), Reason.DEAL)] if Deal() in legal else []
    return [first, *_gainful(view, legal)][: MOST_HINTS - len(last)] + last


def next_step(view: View, line: Sequence[Move | Deal]) -> Hint:
    """The hint that starts `line`, such as what is left of a plan. It needs no search."""
    plan, first = Plan.of(view, line), line[0]
    return Hint(first, _plain_reason(view, first) or _distant_reason(view, first, plan.goal), plan)


def hinted_line(view: View, search: Search = cached_line) -> tuple[Move | Deal, ...]:
    """The line that the first hint starts, or none."""
    return () if is_dead_end(view) else choose(view, search)


def _gainful(view: View, actions: list[Move | Deal]) -> list[Hint]:
    """The moves that achieve something by themselves, best first. One empty column stands for all of them."""
    spare = [index for index, column in enumerate(view.columns) if column.empty][1:]
    ranked = []
    for move in actions:
        if isinstance(move, Move) and move.target not in spare and (reason := _plain_reason(view, move)):
            after = view.after(move)
            if not (view.stock and is_dead_end(after)):
                ranked.append((best_line(after, _TO_RANK_A_MOVE).cost, Hint(move, reason)))
    return [hint for _, hint in sorted(ranked, key=lambda pair: pair[0])]


def _plain_reason(view: View, action: Move | Deal) -> Reason | None:
    """What the action itself achieves."""
    if isinstance(action, Deal):
        return Reason.DEAL
    after, lifted = view.after(action), view.columns[action.source].up
    left = after.columns[action.source]
    if after.runs != view.runs:
        return Reason.COMPLETES_RUN
    if left.turning:
        return Reason.TURNS_CARD
    if view.columns[action.target].empty:
        return None
    if left.empty:
        return Reason.FREES_COLUMN
    if run_length(after.columns[action.target].up) > run_length(lifted):
        return Reason.BUILDS_SUIT
    return None if RANK_OF[left.up[-1]] == RANK_OF[lifted[-action.count]] + 1 else Reason.BUILDS_SEQUENCE


def _distant_reason(view: View, action: Move | Deal, goal: Goal) -> Reason:
    if goal is Goal.DEAL and isinstance(action, Move) and view.columns[action.target].empty:
        return Reason.FILLS_COLUMN
    return {Goal.TURN: Reason.LEADS_TO_TURN, Goal.RUN: Reason.LEADS_TO_RUN}.get(goal, Reason.PREPARES)
