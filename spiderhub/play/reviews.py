"""Reviews: queued in the database, worked one at a time in fair shares, and stored."""

import logging
from collections import Counter
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone
from django.utils.crypto import salted_hmac

import game as rules
from game.review import review
from spiderhub.accounts.models import Player
from spiderhub.core import limits, locks, process_pools
from spiderhub.core.database import release_connection
from spiderhub.core.errors import Refused
from spiderhub.core.fair_queue import Asker, greediest
from spiderhub.core.sweeps import Sweep
from spiderhub.play import frames, logs, replays, sealing
from spiderhub.play.models import Game, Review

logger = logging.getLogger(__name__)

MAX_QUEUED = 200
MAX_TRIES = 3
CLAIM_LASTS = timedelta(minutes=3)
"""After this, a review whose worker has gone is taken up by another."""


def ask_for(game: Game, viewer: Player | None, asker: Asker) -> object:
    """The review of an ended game if it is ready. Otherwise it is queued."""
    sealing.require_open_record(game, viewer)
    stored = Review.objects.filter(game=game).first() or _enqueue(game, disguised(asker))
    if (at := stored.last_winnable) is None:
        if stored.tries >= MAX_TRIES and not (stored.claimed_at and timezone.now() < stored.claimed_at + CLAIM_LASTS):
            raise Refused("review_failed")
        return {"status": "pending", "last_winnable": None, "line": []}
    return replays.from_log(game, asker, frames.review, at, stored.winning_line, stored.proved_lost)


def disguised(asker: Asker) -> Asker:
    """Workers share the queue through the database, which keeps no address and no note of who looked at what."""
    address, player = (salted_hmac(__name__, str(part), algorithm="sha256").hexdigest()[:16] for part in asker)
    return Asker(address, player if asker.player else None)


def _enqueue(game: Game, asker: Asker) -> Review:
    limits.REVIEWS.check(asker)
    if len(queued := _askers(_queue().filter(tries=0))) >= MAX_QUEUED:
        loser = greediest(Counter([*queued.values(), asker]), asker)
        if loser == asker:
            raise Refused("busy")
        last = [game_id for game_id, each in queued.items() if each == loser][-1]
        if Review.objects.filter(pk=last, tries=0).delete()[0]:
            limits.REVIEWS.count(loser, -1)
    with transaction.atomic():
        if not locks.games([game.pk]):
            raise Refused("not_found")
        asked = {"asked_from": asker.address, "asked_by": asker.player or ""}
        stored, made = Review.objects.get_or_create(game=game, defaults=asked)
    if made:
        limits.REVIEWS.count(asker)
        sweep.wake()
    return stored


def line_through(game: Game, viewer: Player | None) -> list[rules.Action]:
    """The game as it was played while it could be won, followed by the review's win."""
    sealing.require_open_record(game, viewer)
    if not (stored := Review.objects.filter(game=game).exclude(last_winnable=None).first()):
        raise Refused("bad_position")
    return logs.read(game).actions[: stored.last_winnable] + stored.winning_line


def _queue() -> QuerySet[Review]:
    return Review.objects.filter(last_winnable=None, tries__lt=MAX_TRIES)


def _askers(reviews: QuerySet[Review]) -> dict[str, Asker]:
    """By game, the earliest first."""
    rows = reviews.order_by("asked_at").values_list("pk", "asked_from", "asked_by")
    return {game_id: Asker(address, player or None) for game_id, address, player in rows}


def work_on_next() -> bool:
    """Try the first review of whoever has used least, and say whether there was one. One that has failed goes last."""
    now, shares = timezone.now(), process_pools.REVIEWS.queue
    unclaimed = _queue().filter(Q(claimed_at=None) | Q(claimed_at__lt=now - CLAIM_LASTS))
    queued = _askers(unclaimed.filter(tries=0)) or _askers(unclaimed)
    waiting = Counter(queued.values())
    if not (asker := shares.usage.lightest(sorted(waiting, key=waiting.__getitem__))):
        return False
    game_id = next(game_id for game_id, each in queued.items() if each == asker)
    # A try is counted as it begins, so that one which kills its worker counts too.
    if unclaimed.filter(pk=game_id).update(claimed_at=now, tries=F("tries") + 1, asked_from="", asked_by=""):
        try:
            with shares.turn(asker):
                found = _reviewed(Game.objects.by_id(game_id))
        except Exception as error:
            logger.warning("A review failed", exc_info=error, extra={"facts": {"game": game_id}})
            found = {"claimed_at": None}
        Review.objects.filter(pk=game_id).update(**found)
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


sweep = Sweep("reviews", work_on_next, seconds=10, bulk=False)
