"""Getting the coach ready in the processes that give hints."""

import time
from concurrent.futures import Future
from functools import cache

from game import coach
from game.cards import SUIT_COUNTS
from spiderhub.core.process_pools import HINTS
from spiderhub.deals import days
from spiderhub.deals.models import Deal

LOAD_SECONDS = 5
"""Loading takes a second or two. Any longer, and it is compiling, as it must once after an install or an upgrade."""


def is_ready() -> bool:
    """The first call starts loading it."""
    return all(each.done() for each in _loading()[0])


def is_compiling() -> bool:
    return not is_ready() and time.monotonic() > _loading()[1] + LOAD_SECONDS


@cache
def _loading() -> tuple[list[Future[None]], float]:
    return [HINTS.submit(coach.warm_up) for _ in range(HINTS.processes)], time.monotonic()


def load_ahead() -> None:
    """Load the coach once it can no longer hold up today's dailies."""
    if not _loading.cache_info().currsize and len(Deal.objects.of_day(days.today())) == len(SUIT_COUNTS):
        _loading()
