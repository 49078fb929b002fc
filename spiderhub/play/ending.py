"""The end of a game. A win, a resignation and an expiry all pass through `announce`.

A win or a resignation comes from the writer. An expiry comes from a job or a reader, once the deal has closed. A loaded
game compares `expires_at` with the clock, so it is expired on time whether or not that is stored yet.

In the same transaction, the boards set the game's `board_due`, the tallies queue a `Recount`, and any challenge that
the game decides is finished.
"""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import F
from django.dispatch import Signal
from django.utils import timezone

from game import Status
from spiderhub.core import locks
from spiderhub.deals.models import Deal
from spiderhub.play.models import Game, GameQuerySet

BATCH = 200

games_ended = Signal()
"""Sent with `game_ids`, inside the transaction that ends them and with their rows locked."""


def announce(game_ids: Sequence[str]) -> None:
    """Send `games_ended`, so that dependent apps store what follows. A receiver's error fails the transaction."""
    if game_ids:
        games_ended.send(None, game_ids=game_ids)


def expire(games: GameQuerySet) -> None:
    """End a batch of these games, whose time has run out. Waits for any that are locked."""
    in_play = games.filter(ended_at=None, expires_at__isnull=False)
    if ids := list(in_play.values_list("pk", flat=True)[:BATCH]):
        with transaction.atomic():
            _store_expiry(list(in_play.filter(pk__in=locks.games(ids)).values_list("pk", flat=True)))


def expire_next() -> bool:
    """Store the closes and expiries that are now due, and say whether more may be waiting."""
    for deal in Deal.objects.filter(closed_at=None, closes_at__lte=timezone.now()).defer("line", "deck")[:BATCH]:
        deal.record_close()
    if not Game.objects.overdue().exists():
        return False
    with transaction.atomic():
        _store_expiry(ids := [game.pk for game in locks.claim(Game.objects.overdue().only("pk"), BATCH)])
    return len(ids) == BATCH


def _store_expiry(ids: list[str]) -> None:
    Game.objects.filter(pk__in=ids).update(status=Status.EXPIRED.value, ended_at=F("expires_at"))
    announce(ids)
