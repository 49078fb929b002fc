"""Reviews: queued in the database, worked one at a time at the lowest priority, and stored."""

from datetime import timedelta
from itertools import accumulate
from typing import Any

from django.db.models import Q
from django.utils import timezone

import game as rules
from game.review import review
from spiderhub.accounts.models import Player
from spiderhub.core import limits, process_pools
from spiderhub.core.database import release_connection
from spiderhub.core.errors import Refused
from spiderhub.core.sweeps import Sweep
from spiderhub.play import sealing
from spiderhub.play.models import Game, Review
from spiderhub.play.replays import frames

MAX_QUEUED = 50
CLAIM_LASTS = timedelta(minutes=3)
"""After this, a review whose worker has gone is taken up by another."""


def ask_for(game: Game, viewer: Player | None, network: str) -> dict[str, Any]:
    """The review of an ended game if it is ready. Otherwise it is queued."""
    sealing.require_open_record(game, viewer)
    if not (stored := Review.objects.filter(game=game).first()):
        limits.REVIEWS.spend(network)
        if Review.objects.filter(last_winnable=None).count() >= MAX_QUEUED:
            raise Refused("busy")
        stored = Review.objects.get_or_create(game=game)[0]
        sweep.wake()
    if (at := stored.last_winnable) is None:
        return {"status": "pending", "last_winnable": None, "line": []}

    limits.REPLAYS.spend(network)
    actions = game.actions()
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
    return game.actions()[: stored.last_winnable] + stored.winning_line


def work_on_next() -> bool:
    """Do the review that has waited longest, and say whether there was one."""
    now = timezone.now()
    queue = Review.objects.filter(Q(claimed_at=None) | Q(claimed_at__lt=now - CLAIM_LASTS), last_winnable=None)
    if not (first := queue.select_related("game__deal").order_by("asked_at").first()):
        return False
    if queue.filter(pk=first.pk).update(claimed_at=now):
        deck, actions = first.game.deal.cards, first.game.actions()
        release_connection()
        found = process_pools.REVIEWS.run(review, deck, actions, first.game.deal.winning_line)
        ending = rules.Game.start(deck).replay(actions[: found.last_winnable]).table
        if not rules.Game(ending).replay(found.line).table.won:
            raise AssertionError("the review's line does not win")
        line = [rules.action_to_json(action) for action in found.line]
        Review.objects.filter(pk=first.pk).update(
            last_winnable=found.last_winnable, line=line, proved_lost=found.proved_lost
        )
    return True


sweep = Sweep("reviews", work_on_next, seconds=10)
