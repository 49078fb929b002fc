"""Counts the peeks of games that were stored without them. Until its turn comes, such a game is not strict."""

import logging
from collections import defaultdict

from django.db import transaction
from django.dispatch import Signal

import game as rules
from spiderhub.core import locks
from spiderhub.play import logs
from spiderhub.play.models import Game

logger = logging.getLogger(__name__)

GAMES_AT_ONCE = 50
ACTIONS_AT_ONCE = 4000

counted = Signal()
"""Sent with `game_ids`, inside the transaction that stores their peeks and with their rows locked."""


def count_next() -> bool:
    """Count one batch, newest first, and say whether there was one. No lock is held while games are replayed."""
    if not (games := _next_batch()):
        return False
    found = logs.read_many(games)
    by_peeks = defaultdict(list)
    for game in games:
        by_peeks[_peeks_in(game, found[game.pk])].append(game.pk)
    with transaction.atomic():
        # An action made meanwhile has stored its game's peeks.
        waiting = Game.objects.filter(pk__in=found, peeks=None).only("pk")
        held = {game.pk for game in locks.claim(waiting, len(games))}
        for peeks, ids in by_peeks.items():
            Game.objects.filter(pk__in=held.intersection(ids)).update(peeks=peeks)
        counted.send(None, game_ids=sorted(held))
    return True


def _next_batch() -> list[Game]:
    waiting = Game.objects.filter(peeks=None).select_related("deal").only("seq", "undos", "deal__deck")
    batch: list[Game] = []
    room = ACTIONS_AT_ONCE
    for game in waiting.order_by("-created_at")[:GAMES_AT_ONCE]:
        if (room := room - game.seq) < 0 and batch:
            break
        batch.append(game)
    return batch


def _peeks_in(game: Game, log: logs.Log | logs.Damaged) -> int:
    """Where the log cannot say, every undo counts as one."""
    try:
        if isinstance(log, logs.Damaged):
            raise log
        return logs.replay(game.deal.cards, log.actions).peeks
    except (logs.Damaged, rules.Illegal, rules.Malformed):
        logger.warning("A damaged log's peeks could not be counted", extra={"facts": {"game": game.pk}})
        return game.undos
