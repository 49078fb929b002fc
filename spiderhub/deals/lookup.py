"""The deals that players can ask for. Each is made on demand, within the rate limits."""

import threading
import time
from collections.abc import Sequence
from concurrent.futures import Future, wait
from datetime import date

from game.cards import SUIT_COUNTS
from spiderhub.core import limits
from spiderhub.core.database import release_connection
from spiderhub.core.errors import Refused
from spiderhub.core.fair_queue import SERVER, Asker
from spiderhub.deals import days, generation, seeds, stock
from spiderhub.deals.generation import DealSpec
from spiderhub.deals.models import Deal

PATIENCE_SECONDS = 20
MAX_WAITERS = 100
"""Each holds one of the threads that pages run on. Any more are told `preparing` at once."""

_waiters = threading.Semaphore(MAX_WAITERS)
_lock = threading.Lock()
_given_up: dict[Future[Deal], object] = {}


def dailies(day: date, asker: Asker, suit_counts: Sequence[int] = SUIT_COUNTS) -> list[Deal]:
    """A day's deals, by suit count."""
    if not days.FIRST_DAY <= day <= days.today():
        raise Refused("not_found")
    deals = {deal.suits: deal for deal in Deal.objects.filter(day=day, suits__in=suit_counts).defer("line")}
    missing = [DealSpec(suits, day=day) for suits in suit_counts if suits not in deals]
    made = named(missing, SERVER, None) if day == days.today() else named(missing, asker, limits.NEW_SEEDS)
    deals |= {deal.suits: deal for deal in made}
    return [deals[suits] for suits in suit_counts]


def seeded(typed: str, suits: int, asker: Asker) -> Deal:
    if not (deal := stored_seed(typed, suits)):
        [deal] = named([DealSpec(suits, seed=seeds.normalise(typed))], asker, limits.NEW_SEEDS)
    if deal.needs_a_seat:
        raise Refused("sealed")
    if deal.stocked:
        deal.stocked = False
        deal.save(update_fields=["stocked"])
    return deal


def stored_seed(typed: str, suits: int) -> Deal | None:
    """The deal stored under this very spelling, or else under its clean one, or else under one that reads alike."""
    literal = seeds.literal(typed)
    exact, clean = (Deal.name_for(suits, seed=seed) for seed in (literal, seeds.clean(literal)))
    deals = Deal.objects.in_bulk({exact, clean}, field_name="name")
    return deals.get(exact) or deals.get(clean) or Deal.objects.filter(seedalias__name=clean).first()


def unseen(suits: int, asker: Asker, *, private: bool = False) -> Deal:
    """A deal with a random seed that nobody has been given."""
    limits.NEW_DEALS.check(asker)
    if not asker.player:
        # So that no deal is spent on a visitor who would be refused.
        limits.NEW_GUESTS.check(asker)
    since = time.monotonic()
    while not (deal := stock.claim(suits, private=private)):
        # It is made for the stock, where a client that is told to ask again will find it.
        outcome = _take_up(wanted := (asker, suits, private)) or generation.generate_in_background(
            stock.spec_for_stock(suits, private=private), asker
        )
        try:
            _waited_for([outcome], since)
        except Refused:
            with _lock:
                _given_up[outcome] = wanted
            raise
    limits.NEW_DEALS.count(asker)
    return deal


def _take_up(wanted: object) -> Future[Deal] | None:
    """What an earlier request for the same thing left in the queue, so that asking again queues no more."""
    with _lock:
        for outcome, by in list(_given_up.items()):
            if outcome.done():
                del _given_up[outcome]
            elif by == wanted:
                del _given_up[outcome]
                return outcome
    return None


def named(specs: Sequence[DealSpec], asker: Asker, limit: limits.Limit | None, since: float = 0) -> list[Deal]:
    """Make these deals, and wait for them. `since` is when the request began to wait, if it has already."""
    if limit and not all(map(generation.is_under_way, specs)):
        limit.check(asker)
    outcomes = [generation.generate_in_background(spec, asker, limit) for spec in specs]
    return _waited_for(outcomes, since or time.monotonic())


def _waited_for(outcomes: Sequence[Future[Deal]], since: float) -> list[Deal]:
    """Raises `preparing` only while one of them is queued or being proved."""
    if outcomes and _waiters.acquire(blocking=False):
        try:
            release_connection()
            wait(outcomes, since + PATIENCE_SECONDS - time.monotonic())
        finally:
            _waiters.release()
    if not all(outcome.done() for outcome in outcomes):
        raise Refused("preparing")
    return [outcome.result() for outcome in outcomes]
