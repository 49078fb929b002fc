"""How much searching is allowed."""

from collections.abc import Callable
from dataclasses import dataclass

_POLL_EVERY = 64


class Spent(Exception):
    """The budget has run out, or the caller has asked to stop."""


@dataclass(slots=True)
class Budget:
    """A count of the positions that were moved or dealt from, with its limits."""

    limit: int | None = None
    stop: Callable[[], bool] | None = None
    used: int = 0

    def spend(self) -> None:
        """Pay for one position before searching it. Raises `Spent`."""
        if self.limit is not None and self.used >= self.limit:
            raise Spent
        if not self.used % _POLL_EVERY and self.stop and self.stop():
            raise Spent
        self.used += 1
