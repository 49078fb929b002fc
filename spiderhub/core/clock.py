"""Measuring time while the system's clock may be set back."""

import time
from datetime import datetime


class SteadyClock:
    """Seconds since the epoch. It follows the system's clock forward, and keeps the true rate if that steps back."""

    __slots__ = ("_offset",)

    def __init__(self, not_before: float = 0) -> None:
        self._offset = max(time.time(), not_before) - time.monotonic()

    def now(self) -> float:
        system, ticks = time.time(), time.monotonic()
        self._offset = max(self._offset, system - ticks)
        return self._offset + ticks


def ms_between(earlier: datetime, later: datetime) -> int:
    return int((later - earlier).total_seconds() * 1000)
