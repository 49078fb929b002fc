"""Stored games and deals for `benchmarks.fairness` that would take hours to play. This runs in the server's shell."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

import game as rules
from game.play import MAX_ACTIONS
from spiderhub.accounts.models import Player
from spiderhub.deals import stock
from spiderhub.deals.models import Deal
from spiderhub.play import logs
from spiderhub.play.models import Game, LoggedAction, PackedLog, counts_of

_TO_AND_FRO: list[rules.Action] = [rules.Deal(), rules.Undo()]


def _store(games: list[Game], actions: list[rules.Action]) -> None:
    Game.objects.bulk_create(games)
    LoggedAction.objects.bulk_create(
        LoggedAction(game=game, seq=seq, action=logs.row_text(action), at_ms=500 * seq)
        for game in games
        for seq, action in enumerate(actions)
    )


@transaction.atomic
def lengthen(game_ids: list[str]) -> None:
    """Give each unplayed game the most actions that there can be, and of the kind whose frames are largest."""
    actions = _TO_AND_FRO * (MAX_ACTIONS // 2)
    packed = logs.pack(logs.Log(actions, list(range(MAX_ACTIONS))))
    for game in Game.objects.filter(pk__in=game_ids):
        played = rules.Game.start(game.deal.cards).replay(actions)
        Game.objects.filter(pk=game.pk).update(started_at=timezone.now(), **counts_of(played))
        PackedLog.objects.create(game=game, data=packed)


@transaction.atomic
def add_history(game_ids: list[str], count: int) -> None:
    """Give the player of each game `count` ended games of 20 actions on its deal."""
    actions: list[rules.Action] = [*_TO_AND_FRO * 9, rules.Deal(), rules.Resign()]
    now = timezone.now()
    for game in Game.objects.filter(pk__in=game_ids):
        counts = counts_of(rules.Game.start(game.deal.cards).replay(actions))
        same = {"player": game.player, "deal": game.deal, "ranked": False, "started_at": now, "ended_at": now}
        _store([Game(**same, **counts) for _ in range(count)], actions)


@transaction.atomic
def add_expiring(deal_id: str, count: int) -> None:
    """Ranked games of one action each, which expire when the benchmark brings their time forward."""
    deal, now = Deal.objects.get(pk=deal_id), timezone.now()
    counts = counts_of(rules.Game.start(deal.cards).apply(rules.Deal()))
    names = (f"sleeper {number}" for number in range(count))
    players = Player.objects.bulk_create(Player(username=name, name_key=name, is_guest=True) for name in names)
    same = {"deal": deal, "ranked": True, "started_at": now, "expires_at": now + timedelta(days=1)}
    _store([Game(player=player, **same, **counts) for player in players], [rules.Deal()])


def fill_stock(deal_id: str) -> None:
    """A full stock of one suit count, as a site at rest has. Each is a copy of this deal's cards."""
    deal = Deal.objects.get(pk=deal_id)
    cards = {name: getattr(deal, name) for name in ("suits", "key", "deck", "line", "par")}
    for _ in range(stock.RANDOM_IN_STOCK):
        spec = stock.spec_for_stock(deal.suits, private=False)
        Deal.objects.create(name=spec.name, seed=spec.seed, stocked=True, **cards)
