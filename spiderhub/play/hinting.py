"""Hints as they are sent."""

from collections.abc import Sequence
from typing import Any

from game import action_to_json
from game.hints import Hint


def to_json(found: Sequence[Hint]) -> dict[str, Any]:
    """A plan goes with all its actions, so that it can be followed with no connection."""
    plan: dict[str, Any] | None = None
    if found and (whole := found[0].plan):
        plan = whole.to_json() | {"steps": len(whole.actions)}
    actions, reasons = [action_to_json(hint.action) for hint in found], [hint.reason for hint in found]
    return {"actions": actions, "reasons": reasons, "plan": plan}
