"""Hints for a game that is played on a device. They are asked for by deal and log, never by position."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from game.actions import ActionJson
from spiderhub.casual import replaying
from spiderhub.core import limits, process_pools
from spiderhub.core.database import release_connection
from spiderhub.core.errors import Refused
from spiderhub.core.fair_queue import Asker, FairQueue
from spiderhub.deals.models import Deal
from spiderhub.play import hinting

_requests = FairQueue(at_once=4, most_waiting=40)
"""Each that waits holds one of the threads that pages run on, and the hints' own queue is longer than those."""


@contextmanager
def turn(asker: Asker) -> Iterator[None]:
    """For a page's job in the processes that give hints."""
    release_connection()
    with _requests.turn(asker), process_pools.HINTS.queue.turn(asker):
        yield


def hints(deal: Deal, log: Sequence[ActionJson], asker: Asker) -> dict[str, Any]:
    limits.CASUAL_HINTS.spend(asker)
    try:
        with turn(asker):
            return hinting.to_json(process_pools.HINTS.run(replaying.hints_after, deal.cards, log))
    except replaying.BadLog as error:
        raise Refused("bad_log", detail=str(error)) from None
