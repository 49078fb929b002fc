"""Reviews: queued in the database, worked one at a time at the lowest priority, and stored."""

import logging
from datetime import timedelta
from itertools import accumulate
from typing import Any

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone

import game as rules
from game.review import review
from spiderhub.accounts.models import Player
from spiderhub.core import limits, locks, process_pools
from spiderhub.core.database import release_connection
from spiderhub.core.errors import Refused
from spiderhub.core.sweeps import Sweep
from spiderhub.play import logs, sealing
from spiderhub.play.models import Game, Review
from spiderhub.play.replays import frames

logger = logging.getLogger(__name__)

MAX_QUEUED = 50
MAX_TRIES = 3
CLAIM_LASTS = timedelta(minutes=3)
"""After this, a review whose worker has gone is taken up by another."""


def ask_for(game: Game, viewer: Player | None, network: str) -> dict[str, Any]:
    """The review of an ended game if it is ready. Otherwise it is queued."""
    sealing.require_open_record(game, viewer)
    if not (stored := Review.objects.filter(game=game).first()):
        limits.REVIEWS.spend(network)
        if _queue().count() >= MAX_QUEUED:
            raise Refused("busy")
        with transaction.atomic():
            if not locks.games([game.pk]):
                raise Refused("not_found")
            stored = Review.objects.get_or_create(game=game)[0]
        sweep.wake()
    if (at := stored.last_winnable) is None:
        if stored.tries >= MAX_TRIES and not (stored.claimed_at and timezone.now() < stored.claimed_at + CLAIM_LASTS):
            raise Refused("review_failed")
        return {"status": "pending", "last_winnable": None, "line": []}

    limits.REPLAYS.spend(network)
    actions = logs.read(game).actions
    positions = list(accumulate(actions, rules.Game.apply, initial=rules.Game.start(game.deal.cards)))
    return {
        "status": "ready",
        "last_winnable": at,
        "line": stored.line,
        "proved_lost": stored.proved_lost,
        "played": rules.action_to_json(actions[at]) if at < len(actions) else None,
        "progress": [(len(position.table.runs), position.table.turned) for position in positions],
        "frames": list(frames(positions[at], [(action, None) for action in stored.winning_line])),
    }


def line_through(game: Game, viewer: Player | None) -> list[rules.Action]:
    """The game as it was played while it could be won, followed by the review's win."""
    sealing.require_open_record(game, viewer)
    if not (stored := Review.objects.filter(game=game).exclude(last_winnable=None).first()):
        raise Refused("bad_position")
    return logs.read(game).actions[: stored.last_winnable] + stored.winning_line


def _queue() -> QuerySet[Review]:
    return Review.objects.filter(last_winnable=None, tries__lt=MAX_TRIES)


def work_on_next() -> bool:
    """Try the review that has waited longest, and say whether there was one. One that has failed goes last."""
    now = timezone.now()
    unclaimed = _queue().filter(Q(claimed_at=None) | Q(claimed_at__lt=now - CLAIM_LASTS))
    if not (first := unclaimed.select_related("game__deal").order_by("tries", "asked_at").first()):
        return False
    # A try is counted as it begins, so that one which kills its worker counts too.
    if unclaimed.filter(pk=first.pk).update(claimed_at=now, tries=F("tries") + 1):
        try:
            found = _reviewed(first.game)
        except Exception as error:
            logger.warning("A review failed", exc_info=error, extra={"facts": {"game": first.pk}})
            found = {"claimed_at": None}
        Review.objects.filter(pk=first.pk).update(**found)
    return True


def _reviewed(game: Game) -> dict[str, Any]:
    deck, actions = game.deal.cards, logs.read(game).actions
    release_connection()
    found = process_pools.REVIEWS.run(review, deck, actions, game.deal.winning_line)
    ending = rules.Game.start(deck).replay(actions[: found.last_winnable]).table
    if not rules.Game(ending).replay(found.line).table.won:
        raise AssertionError("the review's line does not win")
    line = [rules.action_to_json(action) for action in found.line]
    return {"last_winnable": found.last_winnable, "line": line, "proved_lost": found.proved_lost}


sweep = Sweep("reviews", work_on_next, seconds=10)
