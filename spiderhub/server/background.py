"""What a worker does beside answering."""

from functools import cache

from django.conf import settings

from spiderhub.casual import pool
from spiderhub.challenges import bots, finishing
from spiderhub.clubs import seasons
from spiderhub.core import process_pools
from spiderhub.deals import grading, stock
from spiderhub.leaderboards import updates, yardstick_sweep
from spiderhub.matches import pairing, ratings, verdicts
from spiderhub.moderation import coached, copies, name_scan, screening
from spiderhub.play import coach_loading, ending, lessons, packing, peeks, reviews
from spiderhub.players import leaving, pruning
from spiderhub.realtime.pubsub import pubsub
from spiderhub.site import notices
from spiderhub.tournaments import rounds

SWEEPS = [
    *(job.sweep for job in (ending, packing, peeks, lessons.queue, reviews.queue)),
    *(job.sweep for job in (finishing, bots, pairing, verdicts, ratings, rounds, seasons, updates)),
    *(job.sweep for job in (leaving, pruning, screening, copies, coached, name_scan, notices, process_pools)),
]
SWEEPS_AHEAD = [job.sweep for job in (stock, pool, grading, coach_loading, yardstick_sweep)]
"""Work that nobody has asked for yet."""


@cache
def start() -> None:
    """Call on the event loop. Only the first call does anything."""
    pubsub.start()
    for sweep in SWEEPS + SWEEPS_AHEAD * settings.PREPARE_AHEAD:
        sweep.start()
