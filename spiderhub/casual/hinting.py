"""Hints and rescues for a game that is played on a device. They are asked for by deal and log, never by position."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from game.actions import ActionJson
from game.rescue import Rescue
from spiderhub.casual import replaying
from spiderhub.core import askers, limits, process_pools, waiting
from spiderhub.core.errors import Refused
from spiderhub.deals.models import Deal
from spiderhub.play import hinting
from spiderhub.play.replies import Hints

T = TypeVar("T")


def hints(deal: Deal, log: Sequence[ActionJson]) -> Hints:
    limits.CASUAL_HINTS.spend()
    return hinting.reply(_ask_the_coach(replaying.hints_after, deal.cards, log))


def rescue(deal: Deal, log: Sequence[ActionJson]) -> Rescue | None:
    limits.RESCUES.spend()
    return _ask_the_coach(replaying.rescue_after, deal.cards, log, deal.winning_line)


def _ask_the_coach(job: Callable[..., T], *args: object) -> T:
    work = partial(process_pools.HINTS.run, job, *args)
    found = waiting.started("coach", lambda: process_pools.HINT_QUEUE.submit(askers.current(), work))
    try:
        return waiting.result(found)
    except replaying.BadLog as error:
        raise Refused("bad_log", detail=str(error)) from None
