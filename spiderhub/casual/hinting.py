"""Hints for a game that is played on a device. They are asked for by deal and log, never by position."""

from collections.abc import Sequence

from game.actions import ActionJson
from game.hints import Hint
from spiderhub.casual import replaying
from spiderhub.core import limits, process_pools
from spiderhub.core.database import release_connection
from spiderhub.core.errors import Refused
from spiderhub.core.fair_queue import Asker, FairQueue
from spiderhub.deals.models import Deal

_requests = FairQueue(at_once=4, most_waiting=40)
"""Each that waits holds one of the threads that pages run on, and the hints' own queue is longer than those."""


def hints(deal: Deal, log: Sequence[ActionJson], asker: Asker) -> Sequence[Hint]:
    limits.CASUAL_HINTS.spend(asker)
    release_connection()
    try:
        with _requests.turn(asker), process_pools.HINTS.queue.turn(asker):
            return process_pools.HINTS.run(replaying.hints_after, deal.cards, log)
    except replaying.BadLog as error:
        raise Refused("bad_log", detail=str(error)) from None
