"""Deals made ahead of need: today's and tomorrow's dailies, and a stock of random, private and match deals."""

from datetime import timedelta

from django.db.models import Count
from django.utils import timezone

from game.cards import SUIT_COUNTS
from spiderhub.core import process_pools
from spiderhub.deals import days, generation, seeds
from spiderhub.deals.generation import DealSpec
from spiderhub.deals.models import Deal, DealQuerySet
from spiderhub.realtime.pubsub import pubsub

RANDOM_IN_STOCK = 40
"""A class can start at once, with none of them told `preparing`."""
PRIVATE_IN_STOCK = 3
UNSHORTENED_IN_STOCK = 50
"""Private deals for matches. A hundred players can ask at once, and none waits for a low-priority solver."""
MIDNIGHT_IS_NEAR = timedelta(hours=3)
"""From then on, tomorrow's dailies come before even an empty shelf, which a busy site always has."""


def spec_for_stock(suits: int, *, private: bool, shortened: bool = True) -> DealSpec:
    seed = seeds.private_seed() if private else seeds.short_seed()
    return DealSpec(suits, seed=seed, private=private, stocked=True, shortened=shortened)


def shelf_of(suits: int, *, private: bool, shortened: bool = True) -> DealQuerySet:
    return Deal.objects.filter(stocked=True, suits=suits, private=private, shortened=shortened)


def claim(suits: int, *, private: bool, shortened: bool = True) -> Deal | None:
    """Take a deal out of stock. No two callers get the same one."""
    shelf = shelf_of(suits, private=private, shortened=shortened)
    pubsub.wake_job("deals")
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
    if missing := [DealSpec(suits, day=today) for suits in SUIT_COUNTS if (today, suits) not in made]:
        # Through the requests' queue, so that a visitor who is waiting for one shares the work.
        for spec in missing:
            generation.generate_in_background(spec).result()
        return True

    counts = Deal.objects.filter(stocked=True).values_list("private", "shortened", "suits").annotate(Count("pk"))
    held = {(private, shortened, suits): count for private, shortened, suits, count in counts}
    shelves = ((False, True, RANDOM_IN_STOCK), (True, True, PRIVATE_IN_STOCK), (True, False, UNSHORTENED_IN_STOCK))
    short = [
        (count, private, shortened, suits)
        for private, shortened, wanted in shelves
        for suits in SUIT_COUNTS
        if (count := held.get((private, shortened, suits), 0)) < wanted
    ]
    due = [suits for suits in SUIT_COUNTS if (tomorrow, suits) not in made]
    an_empty_shelf = bool(short) and not min(short)[0]
    if due and (not an_empty_shelf or days.end_of(today) - timezone.now() < MIDNIGHT_IS_NEAR):
        generation.generate(DealSpec(due[0], day=tomorrow), process_pools.JOBS, thorough=True)
    elif short:
        _, private, shortened, suits = min(short)
        generation.generate(spec_for_stock(suits, private=private, shortened=shortened), process_pools.JOBS)
    return bool(due or short)
