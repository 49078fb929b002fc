"""What a worker does beside answering."""

from functools import cache

from django.conf import settings

from spiderhub.deals import stock
from spiderhub.leaderboards import updates
from spiderhub.moderation import screening
from spiderhub.play import reviews
from spiderhub.players import pruning
from spiderhub.realtime.pubsub import pubsub


@cache
def start() -> None:
    """Call on the event loop. Only the first call does anything."""
    pubsub.start()
    updates.sweep.start()
    reviews.sweep.start()
    pruning.sweep.start()
    screening.sweep.start()
    if settings.PREPARE_AHEAD:
        stock.sweep.start()
