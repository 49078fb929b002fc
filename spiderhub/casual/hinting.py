"""Hints for a game that is played on a device. They are asked for by deal and log, never by position."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from game.actions import ActionJson
from spiderhub.casual import replaying
from spiderhub.core import askers, limits, process_pools, waiting
from spiderhub.core.errors import Refused
from spiderhub.deals.models import Deal
from spiderhub.play import hinting


def hints(deal: Deal, log: Sequence[ActionJson]) -> dict[str, Any]:
    limits.CASUAL_HINTS.spend()
    work = partial(process_pools.HINTS.run, replaying.hints_after, deal.cards, log)
    found = waiting.started("hints", lambda: process_pools.HINT_QUEUE.submit(askers.current(), work))
    try:
        return hinting.to_json(waiting.result(found))
    except replaying.BadLog as error:
        raise Refused("bad_log", detail=str(error)) from None
