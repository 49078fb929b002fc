"""The deals that players can ask for. Each is made on demand, within the rate limits."""

import threading
from collections.abc import Sequence
from concurrent.futures import Future
from datetime import date
from functools import partial

from game.cards import SUIT_COUNTS
from spiderhub.core import askers, limits, waiting
from spiderhub.core.errors import Refused
from spiderhub.deals import days, generation, seeds, stock
from spiderhub.deals.generation import DealSpec
from spiderhub.deals.models import Deal

PATIENCE_SECONDS = 20

_lock = threading.Lock()
_spare: list[tuple[object, Future[Deal]]] = []
"""Deals on their way to the stock that another request can wait for, each with the request that it would suit."""


def dailies(day: date, suit_counts: Sequence[int] = SUIT_COUNTS) -> list[Deal]:
    """A day's deals, by suit count."""
    if not days.FIRST_DAY <= day <= days.today():
        raise Refused("not_found")
    deals = {deal.suits: deal for deal in Deal.objects.filter(day=day, suits__in=suit_counts).defer("line")}
    missing = [DealSpec(suits, day=day) for suits in suit_counts if suits not in deals]
    made = named(missing, None if day == days.today() else limits.NEW_SEEDS)
    deals |= {deal.suits: deal for deal in made}
    return [deals[suits] for suits in suit_counts]


def seeded(typed: str, suits: int) -> Deal:
    if not (deal := stored_seed(typed, suits)):
        [deal] = named([DealSpec(suits, seed=seeds.normalise(typed))], limits.NEW_SEEDS)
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


def unseen(suits: int, *, private: bool = False) -> Deal:
    """A deal with a random seed that nobody has been given."""
    limits.NEW_DEALS.check()
    if not askers.current().player:
        # So that no deal is spent on a visitor who would be refused.
        limits.NEW_GUESTS.check()
    while not (deal := stock.claim(suits, private=private)):
        restock(stock.spec_for_stock(suits, private=private))
    limits.NEW_DEALS.count()
    return deal


def restock(spec: DealSpec, limit: limits.Limit | None = None, *, for_two: bool = False) -> None:
    """Wait for one more deal like `spec` to be in stock, where a client that is told to ask again will find it.

    A deal `for_two` serves the next such request as well, as it does the two sides of a match.
    """
    who, shelf = askers.current(), (spec.suits, spec.private, spec.shortened)

    def order() -> Future[Deal]:
        if outcome := _take_spare((who, shelf)) or (for_two and _take_spare(shelf)):
            return outcome
        outcome = _order(spec, limit)
        if for_two:
            _leave_spare(outcome, shelf)
        return outcome

    outcome = waiting.started(shelf, order)
    try:
        # A job shares its thread with others, and comes back by itself.
        waiting.result(outcome, 0 if who == askers.SERVER else PATIENCE_SECONDS)
    except Refused:
        _leave_spare(outcome, (who, shelf))
        raise


def _leave_spare(outcome: Future[Deal], wanted: object) -> None:
    with _lock:
        _spare.append((wanted, outcome))


def _take_spare(wanted: object) -> Future[Deal] | None:
    with _lock:
        _spare[:] = [(suited, outcome) for suited, outcome in _spare if not outcome.done()]
        for index, (suited, _) in enumerate(_spare):
            if suited == wanted:
                return _spare.pop(index)[1]
    return None


def named(specs: Sequence[DealSpec], limit: limits.Limit | None) -> list[Deal]:
    """Make these deals, and wait for them. Raises `preparing` only while one of them is queued or being proved."""
    outcomes = [waiting.started(spec.name, partial(_order, spec, limit)) for spec in specs]
    return [waiting.result(outcome, PATIENCE_SECONDS) for outcome in outcomes]


def _order(spec: DealSpec, limit: limits.Limit | None) -> Future[Deal]:
    if limit and not generation.is_under_way(spec):
        limit.check()
    return generation.generate_in_background(spec, limit)
