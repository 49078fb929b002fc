"""Hints for a game that is played on a device. They are asked for by deal and log, never by position."""

from collections.abc import Sequence
from functools import partial

from game.actions import ActionJson
from spiderhub.casual import replaying
from spiderhub.core import askers, limits, process_pools, waiting
from spiderhub.core.errors import Refused
from spiderhub.deals.models import Deal
from spiderhub.play import hinting
from spiderhub.play.replies import Hints


def hints(deal: Deal, log: Sequence[ActionJson]) -> Hints:
    limits.CASUAL_HINTS.spend()
    work = partial(process_pools.HINTS.run, replaying.hints_after, deal.cards, log)
    found = waiting.started("hints", lambda: process_pools.HINT_QUEUE.submit(askers.current(), work))
    try:
        return hinting.reply(waiting.result(found))
    except replaying.BadLog as error:
        raise Refused("bad_log", detail=str(error)) from None
