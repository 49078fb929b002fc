"""Measuring time while the system's clock may be set back."""

import time
from datetime import datetime, timedelta

from django.utils import timezone


class SteadyClock:
    """Follows the system's clock forward. Where that steps back, this one goes on at the true rate."""

    __slots__ = ("_anchor", "_anchored_at")

    def __init__(self, not_before: datetime | None = None) -> None:
        now = timezone.now()
        self._anchor, self._anchored_at = max(now, not_before or now), time.monotonic()

    def now(self) -> datetime:
        system, ticks = timezone.now(), time.monotonic()
        if (steady := self._anchor + timedelta(seconds=ticks - self._anchored_at)) > system:
            return steady
        self._anchor, self._anchored_at = system, ticks
        return system


def ms_between(earlier: datetime, later: datetime) -> int:
    return int((later - earlier).total_seconds() * 1000)
