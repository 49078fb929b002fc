"""A plan in a player's terms: what it is for, and what it costs."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import pairwise
from typing import NamedTuple, Self

from game.actions import Deal, Move
from game.cards import RANK_OF, RANKS
from game.view import View


class Goal(StrEnum):
    TURN = "turn"
    RUN = "run"
    DEAL = "deal"
    TIDY = "tidy"


class Tally(NamedTuple):
    """What a player would count on a table. A join is a card on the next of its suit, in a completed run too."""

    runs: int
    turning: int
    empty: int
    joins: int

    @classmethod
    def of(cls, view: View) -> Self:
        pairs = [pair for _, up in view.columns for pair in pairwise(up)]
        joins = sum([lower[1] == upper[1] and RANK_OF[lower] == RANK_OF[upper] + 1 for lower, upper in pairs])
        return cls(
            len(view.runs),
            sum([column.turning for column in view.columns]),
            sum([column.empty for column in view.columns]),
            joins + (len(RANKS) - 1) * len(view.runs),
        )


@dataclass(frozen=True)
class Plan:
    """Actions up to the first that shows a card or completes a run, with the `runs` and `joins` that they gain.

    If it ends in a deal, its counts are those just before that.
    """

    actions: tuple[Move | Deal, ...]
    goal: Goal
    runs: int
    joins: int
    empty_before: int
    empty_after: int

    @classmethod
    def of(cls, view: View, line: Sequence[Move | Deal]) -> Self:
        """The first plan in `line`."""
        start, goal, actions = view, Goal.TIDY, []
        for action in line:
            actions.append(action)
            if isinstance(action, Deal):
                goal = Goal.DEAL
            elif (view := view.after(action)).runs != start.runs:
                goal = Goal.RUN
            elif view.columns[action.source].turning:
                goal = Goal.TURN
            if goal is not Goal.TIDY:
                break
        before, after = Tally.of(start), Tally.of(view)
        return cls(
            tuple(actions), goal, after.runs - before.runs, after.joins - before.joins, before.empty, after.empty
        )


def is_final(view: View, move: Move) -> bool:
    """Whether no moves could lead back: it turns a card, completes a run, or lifts cards from one they did not fit."""
    after = view.after(move)
    left, head = after.columns[move.source], view.columns[move.source].up[-move.count]
    return after.runs != view.runs or left.turning or bool(left.up and RANK_OF[left.up[-1]] != RANK_OF[head] + 1)
