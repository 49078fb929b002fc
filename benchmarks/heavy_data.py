"""Stored games for `benchmarks.fairness` that would take hours to play. This runs in the server's shell."""

from django.db import transaction
from django.utils import timezone

import game as rules
from game.play import MAX_ACTIONS
from spiderhub.play import logs
from spiderhub.play.models import Game, LoggedAction, PackedLog, counts_of

_TO_AND_FRO: list[rules.Action] = [rules.Deal(), rules.Undo()]


@transaction.atomic
def lengthen(game_id: str) -> None:
    """Give an unplayed game the most actions that there can be, and of the kind whose frames are largest."""
    game, actions = Game.objects.get(pk=game_id), _TO_AND_FRO * (MAX_ACTIONS // 2)
    played = rules.Game.start(game.deal.cards).replay(actions)
    Game.objects.filter(pk=game.pk).update(started_at=timezone.now(), **counts_of(played))
    PackedLog.objects.create(game=game, data=logs.pack(logs.Log(actions, list(range(MAX_ACTIONS)))))


@transaction.atomic
def add_history(game_id: str, count: int) -> None:
    """Give the player of a game `count` ended games of 20 actions on its deal."""
    actions: list[rules.Action] = [*_TO_AND_FRO * 9, rules.Deal(), rules.Resign()]
    game, now = Game.objects.get(pk=game_id), timezone.now()
    counts = counts_of(rules.Game.start(game.deal.cards).replay(actions))
    same = {"player": game.player, "deal": game.deal, "ranked": False, "started_at": now, "ended_at": now}
    LoggedAction.objects.bulk_create(
        LoggedAction(game=ended, seq=seq, action=logs.row_text(action), at_ms=500 * seq)
        for ended in Game.objects.bulk_create(Game(**same, **counts) for _ in range(count))
        for seq, action in enumerate(actions)
    )
