"""The casual deals. Each suit count's are numbered up to `SIZE`, and none is ever removed or changed."""

import random
from functools import partial
from itertools import count

from django.db.models import QuerySet

from game.cards import SUIT_COUNTS
from game.coach import Grade
from spiderhub.core import askers, limits, process_pools, waiting
from spiderhub.core.errors import Refused
from spiderhub.deals import days, generation, grading, lookup
from spiderhub.deals.generation import DealSpec
from spiderhub.deals.models import Deal

SIZE = 500
MOST_AT_ONCE = 20


def by_id(deal_id: str) -> Deal:
    """Any other kind of deal is as good as absent."""
    if not (deal := Deal.objects.by_id(deal_id)).casual:
        raise Refused("not_found")
    return deal


def sample(suits: int, wanted: int, grade: Grade | None = None) -> list[Deal]:
    """So many different deals, at random. A pool that has too few is added to first, which may raise `preparing`."""
    matching = _of(suits).filter(grade=grade.value) if grade else _of(suits)
    while len(ids := list(matching.values_list("pk", flat=True))) < wanted:
        # One at a time, so that nobody's first deal waits behind another's twenty.
        if grade and (ungraded := _of(suits).filter(grade="").only("deck").order_by("?").first()):
            _grade_now(ungraded)
        elif _of(suits).count() < SIZE:
            lookup.named([_next(suits)], limits.NEW_DEALS)
        else:
            break
    chosen = random.sample(ids, min(wanted, len(ids)))
    deals = Deal.objects.only("suits", "deck", "grade").in_bulk(chosen)
    return [deals[deal_id] for deal_id in chosen]


def _grade_now(deal: Deal) -> None:
    work = partial(grading.grade, deal, process_pools.HINTS)
    graded = waiting.started("grade", lambda: process_pools.HINT_QUEUE.submit(askers.current(), work))
    waiting.result(graded, lookup.PATIENCE_SECONDS)


def fill_next() -> bool:
    """Add a deal to the suit count that has fewest, and say whether it did. It waits until no daily is due."""
    held, suits = min((_of(suits).count(), suits) for suits in SUIT_COUNTS)
    dailies = Deal.objects.filter(day__in=[today := days.today(), today + days.ONE_DAY])
    if held >= SIZE or dailies.count() < 2 * len(SUIT_COUNTS):
        return False
    generation.generate(_next(suits), process_pools.JOBS)
    return True


def _of(suits: int) -> QuerySet[Deal]:
    return Deal.objects.filter(casual=True, suits=suits)


def _next(suits: int) -> DealSpec:
    """Every process picks the same one, so they cannot overfill the pool between them."""
    names = set(_of(suits).values_list("name", flat=True))
    return next(spec for number in count() if (spec := DealSpec(suits, number=number)).name not in names)
