"""Getting the coach ready in the processes that give hints."""

import time
from concurrent.futures import Future
from functools import cache

from game import coach
from game.cards import SUIT_COUNTS
from spiderhub.core.process_pools import HINTS
from spiderhub.core.sweeps import Sweep
from spiderhub.deals import days
from spiderhub.deals.models import Deal

LOAD_SECONDS = 5
"""Loading takes a second or two. Any longer, and it is compiling, as it must once after an install or an upgrade."""


def is_ready() -> bool:
    """The first call starts loading it."""
    return _loading(0)[0].done()


def is_compiling() -> bool:
    return not is_ready() and time.monotonic() > _loading(0)[1] + LOAD_SECONDS


@cache
def _loading(process: int) -> tuple[Future[None], float]:
    return HINTS.submit(coach.warm_up), time.monotonic()


def load_ahead() -> bool:
    """Load the coach in every process that gives hints, once it can no longer hold up today's dailies."""
    if _loading.cache_info().currsize < HINTS.processes and len(Deal.objects.of_day(days.today())) == len(SUIT_COUNTS):
        for process in range(HINTS.processes):
            _loading(process)
    return False


sweep = Sweep("coach", load_ahead, seconds=2, bulk=False)
