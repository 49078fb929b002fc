"""Deals made ahead of need: today's and tomorrow's dailies, and a stock of random and private ones."""

from datetime import timedelta

from django.db.models import Count
from django.utils import timezone

from game.cards import SUIT_COUNTS
from spiderhub.core import process_pools
from spiderhub.core.fair_queue import SERVER
from spiderhub.core.sweeps import Sweep
from spiderhub.deals import days, generation, seeds
from spiderhub.deals.generation import DealSpec
from spiderhub.deals.models import Deal

RANDOM_IN_STOCK = 24
"""When a class of 40 starts at once, the rest can be proved before any of them is told `preparing`."""
PRIVATE_IN_STOCK = 3
MIDNIGHT_IS_NEAR = timedelta(hours=3)
"""From then on, tomorrow's dailies come before even an empty shelf, which a busy site always has."""


def spec_for_stock(suits: int, *, private: bool) -> DealSpec:
    return DealSpec(suits, seed=seeds.private_seed() if private else seeds.short_seed(), private=private, stocked=True)


def claim(suits: int, *, private: bool) -> Deal | None:
    """Take a deal out of stock. No two callers get the same one."""
    shelf = Deal.objects.filter(stocked=True, suits=suits, private=private)
    sweep.wake()
    while deal := shelf.first():
        if shelf.filter(pk=deal.pk).update(stocked=False):
            deal.stocked = False
            return deal
    return None


def prepare_next() -> bool:
    """Make the deal that will be missed soonest, and say whether there was one."""
    today = days.today()
    tomorrow = today + days.ONE_DAY
    made = set(Deal.objects.filter(day__in=[today, tomorrow]).values_list("day", "suits"))
    for suits in SUIT_COUNTS:
        if (today, suits) not in made:
            generation.generate_in_background(DealSpec(suits, day=today), SERVER).result()
            return True

    counts = Deal.objects.filter(stocked=True).values_list("private", "suits").annotate(Count("pk"))
    held = {(private, suits): count for private, suits, count in counts}
    short = [
        (held.get((private, suits), 0), private, suits)
        for private, wanted in ((False, RANDOM_IN_STOCK), (True, PRIVATE_IN_STOCK))
        for suits in SUIT_COUNTS
        if held.get((private, suits), 0) < wanted
    ]
    due = [suits for suits in SUIT_COUNTS if (tomorrow, suits) not in made]
    an_empty_shelf = bool(short) and not min(short)[0]
    if due and (not an_empty_shelf or days.end_of(today) - timezone.now() < MIDNIGHT_IS_NEAR):
        generation.generate(DealSpec(due[0], day=tomorrow), process_pools.DEALS_AHEAD, thorough=True)
    elif short:
        _, private, suits = min(short)
        generation.generate(spec_for_stock(suits, private=private), process_pools.DEALS_AHEAD)
    return bool(due or short)


sweep = Sweep("deals", prepare_next, seconds=30, rest=0, bulk=False)
