"""What a worker does beside answering."""

from functools import cache

from django.conf import settings

from spiderhub.casual import pool
from spiderhub.challenges import bots, finishing
from spiderhub.deals import stock
from spiderhub.leaderboards import updates, yardstick_sweep
from spiderhub.matches import pairing, ratings, verdicts
from spiderhub.moderation import screening
from spiderhub.play import ending, packing, peeks, reviews
from spiderhub.players import leaving, pruning
from spiderhub.realtime.pubsub import pubsub


@cache
def start() -> None:
    """Call on the event loop. Only the first call does anything."""
    pubsub.start()
    for job in (ending, updates, finishing, packing, peeks, reviews, leaving, pruning, screening):
        job.sweep.start()
    for job in (pairing, bots, verdicts, ratings):
        job.sweep.start()
    if settings.PREPARE_AHEAD:
        stock.sweep.start()
        pool.sweep.start()
        yardstick_sweep.sweep.start()
