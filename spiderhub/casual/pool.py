"""The casual deals. Each suit count's are numbered, as are the gentle ones, and none is ever removed or changed."""

import random
from datetime import date
from functools import partial
from itertools import count
from typing import NamedTuple

from django.db.models import QuerySet

from game.cards import SUIT_COUNTS
from game.coach import Grade
from spiderhub.core import askers, limits, process_pools, waiting
from spiderhub.core.errors import Refused
from spiderhub.deals import days, generation, grading, lookup
from spiderhub.deals.generation import DealSpec
from spiderhub.deals.models import Deal

SIZE = 500
GENTLE_SIZE = 40
"""A player needs them only until their first win."""
GENTLE_FIRST = 10
"""These take a few seconds, and newcomers wait for them. So they come before tomorrow's dailies."""
MOST_AT_ONCE = 20


class _Shelf(NamedTuple):
    suits: int
    gentle: bool = False

    @property
    def deals(self) -> QuerySet[Deal]:
        return Deal.objects.filter(casual=True, suits=self.suits, gentle=self.gentle)

    @property
    def size(self) -> int:
        return GENTLE_SIZE if self.gentle else SIZE

    def next_deal(self) -> DealSpec:
        """Every process picks the same one, so they cannot overfill the pool between them."""
        names = set(self.deals.values_list("name", flat=True))
        specs = (DealSpec(self.suits, number=number, gentle=self.gentle) for number in count())
        return next(spec for spec in specs if spec.name not in names)


_GENTLE = _Shelf(1, gentle=True)
_SHELVES = (_GENTLE, *map(_Shelf, SUIT_COUNTS))


def by_id(deal_id: str) -> Deal:
    """Any other kind of deal is as good as absent."""
    if not (deal := Deal.objects.by_id(deal_id)).casual:
        raise Refused("not_found")
    return deal


def sample(suits: int, wanted: int, grade: Grade | None = None, *, gentle: bool = False) -> list[Deal]:
    """So many different deals, at random. A pool that has too few is added to first, which may raise `preparing`."""
    shelf = _Shelf(suits, gentle)
    matching = shelf.deals.filter(grade=grade.value) if grade else shelf.deals
    while len(ids := list(matching.values_list("pk", flat=True))) < wanted:
        # One at a time, so that nobody's first deal waits behind another's twenty.
        if grade and (ungraded := shelf.deals.filter(grade="").only("deck").order_by("?").first()):
            _grade_now(ungraded)
        elif shelf.deals.count() < shelf.size:
            lookup.named([shelf.next_deal()], limits.NEW_DEALS)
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
    """Add a deal to the shelf that has fewest, and say whether it did. It waits for the dailies."""
    short = {shelf: held for shelf in _SHELVES if (held := shelf.deals.count()) < shelf.size}
    today = days.today()
    if short.get(_GENTLE, GENTLE_FIRST) < GENTLE_FIRST and _has_dailies(today):
        for _ in range(short[_GENTLE], GENTLE_FIRST):
            generation.generate(_GENTLE.next_deal(), process_pools.JOBS)
        return True
    if not (short and _has_dailies(today) and _has_dailies(today + days.ONE_DAY)):
        return False
    generation.generate(min(short, key=short.__getitem__).next_deal(), process_pools.JOBS)
    return True


def _has_dailies(day: date) -> bool:
    return Deal.objects.filter(day=day).count() == len(SUIT_COUNTS)
