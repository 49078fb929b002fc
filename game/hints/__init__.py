"""Advice from the face-up cards alone. Its work is counted in positions, so it is the same on every machine."""

from game.hints.advice import Hint, Reason, hints, next_step
from game.hints.dead_ends import is_dead_end

__all__ = ["Hint", "Reason", "hints", "is_dead_end", "next_step"]
