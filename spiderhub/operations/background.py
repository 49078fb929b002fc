"""What a worker does beside answering."""

from functools import cache

from django.conf import settings

from spiderhub.core.live import hub
from spiderhub.deals import stock
from spiderhub.leaderboards import posting
from spiderhub.operations import pruning, screening
from spiderhub.play import reviews


@cache
def start() -> None:
    """Call on the event loop. Only the first call does anything."""
    hub.start()
    posting.sweep.start()
    reviews.sweep.start()
    pruning.sweep.start()
    screening.sweep.start()
    if settings.PREPARE_AHEAD:
        stock.sweep.start()
