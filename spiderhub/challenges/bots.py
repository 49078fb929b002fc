"""The house bots' games in races and matches: queued in the database, computed whole, and stored like any other."""

import logging
import random
from datetime import timedelta
from itertools import accumulate

from django.db import transaction
from django.db.models import F
from django.utils import timezone

import game as rules
from game import coach
from spiderhub.challenges.models import PendingBotGame
from spiderhub.core import leases, locks, process_pools
from spiderhub.core.clock import ms_between
from spiderhub.play import ending, logs
from spiderhub.play.models import Game, PackedLog, counts_of
from spiderhub.realtime.pubsub import pubsub

logger = logging.getLogger(__name__)

MAX_TRIES = 3
CLAIM_LASTS = timedelta(seconds=60)
"""After this, a game's lease lapses, and it is taken up again. A deck and a level always give one game."""

MS_AN_ACTION = {1: 4400, 2: 3900, 3: 3400, 4: 3000, 5: 2600}
"""By level, on average."""
MOST_OF_THE_TIME = 0.9


def enqueue(games: list[Game], *, urgent: bool) -> None:
    """Queue house bots' games, which have just been started."""
    for game in games:
        PendingBotGame.objects.create(game=game, urgent=urgent)
        pubsub.wake_job("bots")


def play_next() -> bool:
    """Try the game that has waited longest, and say whether there was one.

    Urgent ones go first, since anyone can fill the queue by choosing the strongest bot. One that has failed goes last.
    """
    queue = PendingBotGame.objects.select_related("game__deal", "game__player")
    queue = queue.order_by("tries", "-urgent", "game__created_at")
    # A try is counted as it begins, so that one which kills its process counts too.
    if not (pending := leases.take(queue, CLAIM_LASTS, tries=F("tries") + 1)):
        return False
    game = pending.game
    if pending.tries >= MAX_TRIES or game.has_ended:
        _give_up(game)
        return True
    try:
        _store(game, _computed(game))
    except Exception as error:
        logger.warning("A bot's game could not be computed", exc_info=error, extra={"facts": {"game": game.pk}})
        PendingBotGame.objects.filter(pk=game.pk).update(claimed_at=None)
    return True


def _computed(game: Game) -> list[rules.Action]:
    return list(process_pools.JOBS.run(coach.autoplay, game.deal.cards, game.player.house_level))


def _store(game: Game, actions: list[rules.Action]) -> None:
    played = rules.Game.start(game.deal.cards).replay(actions)
    if played.status is rules.Status.PLAYING:
        actions, played = [*actions, rules.Resign()], played.apply(rules.Resign())
    times_ms = _at_a_persons_pace(game, len(actions))
    with transaction.atomic():
        in_play = Game.objects.unfinished().filter(pk__in=locks.games([game.pk]))
        if in_play.update(**counts_of(played), elapsed_ms=times_ms[-1], ended_at=timezone.now(), packed=True):
            PackedLog.objects.create(game=game, data=logs.pack(logs.Log(actions, times_ms)))
            ending.announce([game.pk])
        PendingBotGame.objects.filter(pk=game.pk).delete()


def _at_a_persons_pace(game: Game, actions: int) -> list[int]:
    """The clock at each action: mostly quick, with some long thoughts, and hurried if time would run out."""
    dice = random.Random(game.deal.key)
    times = list(accumulate(0.3 + dice.expovariate(1 / 0.7) for _ in range(actions)))
    pace = float(MS_AN_ACTION[game.player.house_level or 1])
    if game.started_at and game.expires_at:
        pace = min(pace, MOST_OF_THE_TIME * ms_between(game.started_at, game.expires_at) / times[-1])
    return [int(pace * time) for time in times]


@transaction.atomic
def _give_up(game: Game) -> None:
    """The game runs out of time with no move, so that nobody waits for it."""
    held = Game.objects.filter(pk__in=locks.games([game.pk]), ended_at=None)
    held.unfinished().update(expires_at=timezone.now())
    ending.expire(held)
    PendingBotGame.objects.filter(pk=game.pk).delete()
