"""The deals that players can ask for. Each is made on demand, within the rate limits."""

import time
from collections.abc import Sequence
from datetime import date

from game.cards import SUIT_COUNTS
from spiderhub.core import limits
from spiderhub.core.database import release_connection
from spiderhub.core.errors import Refused
from spiderhub.deals import days, generation, seeds, stock
from spiderhub.deals.generation import DealSpec
from spiderhub.deals.models import Deal

PATIENCE_SECONDS = 20


def dailies(day: date, network: str, suit_counts: Sequence[int] = SUIT_COUNTS) -> list[Deal]:
    """A day's deals, by suit count. `network` is what the request's limits are counted against."""
    if not days.FIRST_DAY <= day <= days.today():
        raise Refused("not_found")
    deals = {deal.suits: deal for deal in Deal.objects.filter(day=day, suits__in=suit_counts)}
    missing = [DealSpec(suits, day=day) for suits in suit_counts if suits not in deals]
    if day != days.today():
        _charge(missing, network)
    deals |= {deal.suits: deal for deal in _made(missing, time.monotonic())}
    return [deals[suits] for suits in suit_counts]


def seeded(typed: str, suits: int, network: str) -> Deal:
    if not (deal := stored_seed(typed, suits)):
        spec = DealSpec(suits, seed=seeds.normalise(typed))
        _charge([spec], network)
        [deal] = _made([spec], time.monotonic())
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


def unseen(suits: int, network: str, *, private: bool = False) -> Deal:
    """A deal with a random seed that nobody has been given."""
    limits.NEW_DEALS.spend(network)
    since = time.monotonic()
    while not (deal := stock.claim(suits, private=private)):
        # It is made for the stock, where a client that is told to ask again will find it.
        _made([stock.spec_for_stock(suits, private=private)], since)
    return deal


def _charge(specs: Sequence[DealSpec], network: str) -> None:
    for spec in specs:
        if not generation.is_under_way(spec):
            limits.NEW_SEEDS.spend(network)


def _made(specs: Sequence[DealSpec], since: float) -> list[Deal]:
    outcomes = [generation.generate_in_background(spec) for spec in specs]
    if outcomes:
        release_connection()
    try:
        return [outcome.result(max(0, since + PATIENCE_SECONDS - time.monotonic())) for outcome in outcomes]
    except (TimeoutError, Refused):
        raise Refused("preparing") from None
