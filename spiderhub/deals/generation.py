"""Makes and stores deals. Any number of requests for a missing deal, in any number of processes, make one."""

import logging
import secrets
import threading
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from datetime import date

from django.conf import settings

from game import action_to_json
from spiderhub.core import askers, process_pools
from spiderhub.core.ids import id_from, new_id
from spiderhub.core.limits import Limit
from spiderhub.deals import days
from spiderhub.deals.models import Deal, DealSecret
from spiderhub.deals.proving import Proof, find_gentle, find_quick_win, find_winnable

logger = logging.getLogger(__name__)

_lock = threading.RLock()
_under_way: dict[str, Future[Deal]] = {}


@dataclass(frozen=True)
class DealSpec:
    """Which deal to make: a day's, a seed's, or the casual or gentle deal of a number."""

    suits: int
    day: date | None = None
    seed: str = ""
    number: int | None = None
    gentle: bool = False
    private: bool = False
    stocked: bool = False
    shortened: bool = True

    @property
    def name(self) -> str:
        return Deal.name_for(self.suits, day=self.day, seed=self.seed, number=self.number, gentle=self.gentle)

    @property
    def casual(self) -> bool:
        return self.number is not None

    def stored(self) -> Deal | None:
        return Deal.objects.filter(name=self.name).first()


def generate(spec: DealSpec, pool: process_pools.ProcessPool | None, *, thorough: bool = False) -> Deal:
    """The stored deal, proved first if need be: in `pool`, or in this process if there is none."""
    if deal := spec.stored():
        return deal
    quick = spec.casual or not spec.shortened
    job = (_secret(), spec.name, spec.suits, *([] if quick else [thorough]))
    find: Callable[..., Proof] = find_gentle if spec.gentle else find_quick_win if quick else find_winnable
    proof = pool.run(find, *job) if pool else find(*job)
    deal, made = Deal.objects.get_or_create(
        name=spec.name,
        defaults={
            # A device keeps a casual deal's id, which must still hold if the deal is made again after a restore.
            "id": id_from(proof.key) if spec.casual else new_id(),
            "casual": spec.casual,
            "gentle": spec.gentle,
            "suits": spec.suits,
            "day": spec.day,
            "seed": spec.seed,
            "private": spec.private,
            "stocked": spec.stocked,
            "shortened": spec.shortened,
            "closes_at": spec.day and days.close_of(spec.day),
            "key": proof.key.hex(),
            "deck": " ".join(proof.deck),
            "line": [action_to_json(action) for action in proof.line],
            "par": proof.par,
        },
    )
    if made and spec.day:
        logger.info("A daily is ready", extra={"facts": {"day": spec.day, "suits": spec.suits, "par": deal.par}})
    return deal


def is_under_way(spec: DealSpec) -> bool:
    return (outcome := _under_way.get(spec.name)) is not None and not outcome.done()


def generate_in_background(spec: DealSpec, limit: Limit | None = None) -> Future[Deal]:
    """Queue a deal that someone is waiting for. The work goes on, and is stored, even if they stop waiting.

    Whoever asks first is charged to `limit`, once the deal is made. Raises `busy` if there is no room for them, and
    so does the result if they lose their place.
    """
    # Today's daily is for everyone, and counts against nobody's share.
    asker = askers.SERVER if spec.day == days.today() else askers.current()
    queue = process_pools.CASUAL_DEAL_QUEUE if spec.casual else process_pools.DEAL_QUEUE

    def work() -> Deal:
        deal = generate(spec, process_pools.REQUESTS)
        if limit:
            limit.count(asker)
        return deal

    with _lock:
        for name in [name for name, outcome in _under_way.items() if outcome.done()]:
            del _under_way[name]
        if not (outcome := _under_way.get(spec.name)):
            outcome = _under_way[spec.name] = queue.submit(asker, work)
    return outcome


def _secret() -> str:
    if settings.DEAL_SECRET:
        return str(settings.DEAL_SECRET)
    return DealSecret.objects.get_or_create(pk=1, defaults={"value": secrets.token_hex(32)})[0].value
