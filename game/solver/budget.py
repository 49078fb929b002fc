"""How much searching is allowed."""

from collections.abc import Callable
from dataclasses import dataclass


class Spent(Exception):
    """The budget has run out, or the caller has asked to stop."""


@dataclass(slots=True)
class Budget:
    """A count of the positions whose moves were listed, with its limits."""

    limit: int | None = None
    stop: Callable[[], bool] | None = None
    used: int = 0

    def spend(self, positions: int) -> None:
        """Pay for `positions` before searching them. Raises `Spent`."""
        if (self.limit is not None and self.used + positions > self.limit) or (self.stop and self.stop()):
            raise Spent
        self.used += positions
