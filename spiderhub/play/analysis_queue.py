"""The queue for a search over an ended game. It is kept in the database, and worked in fair shares."""

import logging
import time
from collections import Counter
from collections.abc import Callable
from datetime import timedelta
from typing import Any, Generic, TypeVar

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.crypto import salted_hmac

from spiderhub.core import askers, leases, locks
from spiderhub.core.askers import Asker
from spiderhub.core.errors import Refused
from spiderhub.core.fair_queue import Usage, greediest
from spiderhub.core.limits import Limit
from spiderhub.play.models import Analysis, Game
from spiderhub.realtime.pubsub import pubsub

logger = logging.getLogger(__name__)

A = TypeVar("A", bound=Analysis)

MAX_QUEUED = 200
MAX_TRIES = 3
CLAIM_LASTS = timedelta(minutes=3)
"""After this, a search's lease lapses, and it is taken up again."""

usage = Usage(half_life=120)
"""Of reviews and lessons together, which run on one thread."""


def disguised(asker: Asker) -> Asker:
    """Processes share the queue through the database, which keeps no address and no note of who looked at what."""
    address, player = (salted_hmac(__name__, str(part), algorithm="sha256").hexdigest()[:16] for part in asker)
    return Asker(address, player if asker.player else None)


class AnalysisQueue(Generic[A]):
    """The rows of `model` whose field `result` is null, and that have tries left. `search` gives a row's values."""

    def __init__(self, model: type[A], result: str, search: Callable[[Game], dict[str, Any]], limit: Limit) -> None:
        self._rows, self._result, self._search, self.limit = model._default_manager, result, search, limit

    def ready(self, game: Game) -> A | None:
        """The game's row if it has its result. Otherwise it is queued. Raises `review_failed` after the last try."""
        stored = self._rows.filter(game=game).first() or self._enqueue(game, disguised(askers.current()))
        if getattr(stored, self._result) is not None:
            return stored
        if stored.tries >= MAX_TRIES and not (stored.claimed_at and timezone.now() < stored.claimed_at + CLAIM_LASTS):
            raise Refused("review_failed")
        return None

    def work_on_next(self) -> bool:
        """Try the first row of whoever has used least, and say whether there was one. One that has failed goes last."""
        unclaimed = self._queued().filter(leases.free(CLAIM_LASTS))
        if not (queued := _askers(unclaimed.filter(tries=0)) or _askers(unclaimed)):
            return False
        waiting = Counter(queued.values())
        asker = usage.lightest(sorted(waiting, key=waiting.__getitem__))
        game_id = next(game_id for game_id, each in queued.items() if each == asker)
        chosen = self._queued().filter(pk=game_id)
        # A try is counted as it begins, so that one which kills its process counts too.
        if leases.take(chosen, CLAIM_LASTS, tries=F("tries") + 1, asked_from="", asked_by=""):
            began = time.monotonic()
            try:
                found = self._search(Game.objects.by_id(game_id))
            except Exception as error:
                logger.warning("A review failed", exc_info=error, extra={"facts": {"game": game_id}})
                found = {"claimed_at": None}
            usage.add(asker, time.monotonic() - began)
            self._rows.filter(pk=game_id).update(**found)
        return True

    def _queued(self) -> QuerySet[A]:
        return self._rows.filter(**{f"{self._result}__isnull": True}, tries__lt=MAX_TRIES)

    def _enqueue(self, game: Game, asker: Asker) -> A:
        self.limit.check(asker)
        if len(queued := _askers(self._queued().filter(tries=0))) >= MAX_QUEUED:
            loser = greediest(Counter([*queued.values(), asker]), asker)
            if loser == asker:
                raise Refused("busy")
            last = [game_id for game_id, each in queued.items() if each == loser][-1]
            if self._rows.filter(pk=last, tries=0).delete()[0]:
                self.limit.count(loser, -1)
        with transaction.atomic():
            if not locks.games([game.pk]):
                raise Refused("not_found")
            asked = {"asked_from": asker.address, "asked_by": asker.player or ""}
            stored, made = self._rows.get_or_create(game=game, defaults=asked)
        if made:
            self.limit.count(asker)
            pubsub.wake_job(self.limit.name)
        return stored


def _askers(rows: QuerySet[Any]) -> dict[str, Asker]:
    """By game, the earliest first."""
    asked = rows.order_by("asked_at").values_list("pk", "asked_from", "asked_by")
    return {game_id: Asker(address, player or None) for game_id, address, player in asked}
