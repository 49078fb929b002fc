"""Packs the logs of ended games, since a row for each action takes twenty times the room.

A packed game of 150 actions takes about 5 bytes an action, indexes included.
"""

import logging
from collections.abc import Iterable

from django.db import transaction

from spiderhub.core import locks
from spiderhub.play import logs
from spiderhub.play.models import Game, LoggedAction, PackedLog

logger = logging.getLogger(__name__)

GAMES_AT_ONCE = 50
ROWS_AT_ONCE = 2000
"""On SQLite, moves wait while a batch is written."""


def one_batch(games: Iterable[Game]) -> list[Game]:
    """The first of these games, and as many more as keep the rows of their logs within `ROWS_AT_ONCE`."""
    batch: list[Game] = []
    rows, most = 0, ROWS_AT_ONCE
    for game in games:
        rows += 0 if game.packed else game.seq
        if batch and rows > most:
            break
        batch.append(game)
    return batch


def pack_next() -> bool:
    """Pack one batch, and say whether there was one. The newest go first, ahead of any backlog of old games."""
    waiting = Game.objects.filter(packed=False, ended_at__isnull=False).only("seq", "packed").order_by("-ended_at")
    if not waiting.exists():
        return False
    with transaction.atomic():
        games = one_batch(locks.claim(waiting, GAMES_AT_ONCE))
        values = []
        for game_id, log in logs.read_many(games).items():
            if isinstance(log, logs.Damaged):
                logger.warning("A damaged log was left unpacked", extra={"facts": {"game": game_id}})
            elif log.actions:
                values.append(PackedLog(game_id=game_id, data=logs.pack(log)))
        PackedLog.objects.bulk_create(values, update_conflicts=True, unique_fields=["game"], update_fields=["data"])
        LoggedAction.objects.filter(game__in=[value.game_id for value in values]).delete()
        Game.objects.filter(pk__in=[game.pk for game in games]).update(packed=True, plan=None)
    return bool(games)
