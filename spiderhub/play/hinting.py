"""Hints as they are sent."""

from collections.abc import Sequence
from typing import Any

from game import action_to_json
from game.hints import Hint


def to_json(found: Sequence[Hint]) -> dict[str, Any]:
    """A plan goes without its later moves, since each of those is another hint."""
    plan = found[0].plan.to_json() if found and found[0].plan else None
    return {
        "actions": [action_to_json(hint.action) for hint in found],
        "reasons": [hint.reason for hint in found],
        "plan": plan and {"steps": len(plan.pop("actions")), **plan},
    }
