"""Hints as they are sent."""

from collections.abc import Sequence

from game import action_to_json
from game.hints import Hint
from spiderhub.play.replies import Hints, Plan


def reply(found: Sequence[Hint]) -> Hints:
    """A plan goes with all its actions, so that it can be followed with no connection."""
    return Hints(
        actions=[action_to_json(hint.action) for hint in found],
        reasons=[hint.reason for hint in found],
        plan=_plan(found[0]) if found else None,
    )


def _plan(hint: Hint) -> Plan | None:
    if not (plan := hint.plan):
        return None
    return Plan(
        actions=[action_to_json(action) for action in plan.actions],
        steps=len(plan.actions),
        goal=plan.goal,
        runs=plan.runs,
        joins=plan.joins,
        empty_before=plan.empty_before,
        empty_after=plan.empty_after,
    )
