"""Has the house bots play each daily once, in a low-priority process, and stores their yardsticks."""

from datetime import timedelta

from django.db.models import Exists, OuterRef, Q

from spiderhub.core import leases, process_pools
from spiderhub.deals import days
from spiderhub.deals.models import Deal
from spiderhub.leaderboards.models import Yardsticks
from spiderhub.leaderboards.yardstick_games import play_every_level
from spiderhub.leaderboards.yardsticks import yardsticks_topic
from spiderhub.realtime.pubsub import pubsub

CLAIM_LASTS = timedelta(minutes=5)
"""After this, the process that claimed a daily is taken to have died."""


def play_next() -> bool:
    """Have the bots play one daily, and say whether more may be waiting."""
    if not (deal := _next_daily()):
        return False
    Yardsticks.objects.get_or_create(deal=deal)
    if leases.take(Yardsticks.objects.filter(deal=deal, results__isnull=True), CLAIM_LASTS):
        results = process_pools.JOBS.run(play_every_level, deal.cards)
        Yardsticks.objects.filter(deal=deal, results__isnull=True).update(results=results)
        pubsub.publish_on_commit(yardsticks_topic(deal.pk))
    return _next_daily() is not None


def _next_daily() -> Deal | None:
    """Today's come first, then the latest."""
    done_or_claimed = Q(results__isnull=False) | ~leases.free(CLAIM_LASTS)
    taken = Yardsticks.objects.filter(done_or_claimed, deal=OuterRef("pk"))
    waiting = Deal.objects.filter(~Exists(taken), day__isnull=False).only("deck")
    return waiting.alias(today=Q(day=days.today())).order_by("-today", "-day", "suits").first()
