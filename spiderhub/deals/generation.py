"""Makes and stores deals. Any number of requests for a missing deal, on any number of workers, make one."""

import logging
import secrets
import threading
from concurrent.futures import Future
from dataclasses import dataclass
from datetime import date

from django.conf import settings
from django.db import connection

from game import action_to_json
from spiderhub.core import process_pools
from spiderhub.core.database import release_connection
from spiderhub.deals import days
from spiderhub.deals.models import Deal, DealSecret
from spiderhub.deals.proving import find_winnable

logger = logging.getLogger(__name__)

_lock = threading.Lock()
_under_way: dict[str, Future[Deal]] = {}


@dataclass(frozen=True)
class Order:
    """Which deal to make: a day's or a seed's."""

    suits: int
    day: date | None = None
    seed: str = ""
    private: bool = False
    stocked: bool = False

    @property
    def name(self) -> str:
        return Deal.name_for(self.suits, day=self.day, seed=self.seed)

    def stored(self) -> Deal | None:
        return Deal.objects.filter(name=self.name).first()


def make(order: Order, lane: process_pools.Lane | None, *, thorough: bool = False) -> Deal:
    """The stored deal, proved first if need be: in `lane`, or in this process if there is none."""
    if deal := order.stored():
        return deal
    job = (_secret(), order.name, order.suits, thorough)
    release_connection()
    proof = lane.run(find_winnable, *job) if lane else find_winnable(*job)
    deal, made = Deal.objects.get_or_create(
        name=order.name,
        defaults={
            "suits": order.suits,
            "day": order.day,
            "seed": order.seed,
            "private": order.private,
            "stocked": order.stocked,
            "closes_at": order.day and days.close_of(order.day),
            "key": proof.key.hex(),
            "deck": " ".join(proof.deck),
            "line": [action_to_json(action) for action in proof.line],
            "par": proof.par,
        },
    )
    if made and order.day:
        logger.info("A daily is ready", extra={"facts": {"day": order.day, "suits": order.suits, "par": deal.par}})
    return deal


def is_under_way(order: Order) -> bool:
    return order.name in _under_way


def begin(order: Order) -> Future[Deal]:
    """Make a deal that someone is waiting for. The work goes on, and is stored, even if they stop waiting."""
    with _lock:
        if order.name not in _under_way:
            _under_way[order.name] = Future()
            threading.Thread(target=_see_through, args=(order, _under_way[order.name]), daemon=True).start()
        return _under_way[order.name]


def _see_through(order: Order, outcome: Future[Deal]) -> None:
    result: Deal | Exception
    try:
        result = make(order, process_pools.WANTED_DEALS)
    except Exception as error:
        result = error
    connection.close()
    with _lock:
        del _under_way[order.name]
    if isinstance(result, Exception):
        outcome.set_exception(result)
    else:
        outcome.set_result(result)


def _secret() -> str:
    if settings.DEAL_SECRET:
        return str(settings.DEAL_SECRET)
    return DealSecret.objects.get_or_create(pk=1, defaults={"value": secrets.token_hex(32)})[0].value
