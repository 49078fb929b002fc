"""Grades for dailies and casual deals, from how the coach's cheaper bots fare on them."""

from django.db.models import F

from game import coach
from spiderhub.core import process_pools
from spiderhub.deals.models import UNGRADED, Deal


def grade(deal: Deal, pool: process_pools.ProcessPool) -> None:
    """One deck always has one grade, so two processes that both do this agree."""
    Deal.objects.filter(pk=deal.pk).update(grade=pool.run(coach.grade, deal.cards).value)


def grade_next() -> bool:
    """Grade a deal, the latest dailies first, and say whether there was one."""
    ungraded = Deal.objects.filter(UNGRADED).order_by(F("day").desc(nulls_last=True), "made_at")
    if deal := ungraded.only("deck").first():
        grade(deal, process_pools.JOBS)
    return deal is not None
