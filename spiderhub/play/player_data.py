"""A player's games, with their logs and reviews."""

from typing import Any

from django.db.models import Q

from spiderhub.accounts.models import Player
from spiderhub.core import locks
from spiderhub.play import packing
from spiderhub.play.models import Game, GameQuerySet, Lessons, Review

RELATIONS = ["play.Game.player"]

BATCH = 200

UNTOUCHED = Q(seq=0, hints=0)


def prevailing(guests: GameQuerySet, player: Player) -> GameQuerySet:
    """The player's ranked games that stay ranked although the guest has one, among `guests`, on the same deal."""
    ranked = guests.filter(ranked=True)
    own = player.games.filter(ranked=True, deal__in=ranked.values("deal"))
    return own.exclude(UNTOUCHED, deal__in=ranked.exclude(UNTOUCHED).values("deal"))


def move_games(guests: GameQuerySet, player: Player) -> None:
    """Give a guest's games to `player`. The caller has locked them, and the player's ranked games on their deals."""
    games = Game.objects.filter(pk__in=list(guests.values_list("pk", flat=True)))
    kept = list(prevailing(games, player).values_list("deal", flat=True))
    _make_practice(games.filter(ranked=True, deal__in=kept))
    _make_practice(player.games.filter(ranked=True, deal__in=games.filter(ranked=True).values("deal")))
    games.update(player=player, board_due=Q(ranked=True, ended_at__isnull=False))


def merge(guest: Player, player: Player) -> bool:
    if not (deals := dict(guest.games.values_list("pk", "deal")[:BATCH])):
        return False
    locks.games([*deals, *player.games.filter(ranked=True, deal__in=deals.values()).values_list("pk", flat=True)])
    move_games(guest.games.filter(pk__in=deals), player)
    return True


def delete(player: Player) -> bool:
    games = packing.one_batch(Game.objects.filter(player=player).only("seq", "packed")[:BATCH])
    Game.objects.filter(pk__in=locks.games(game.pk for game in games)).delete()
    return bool(games)


def export(player: Player) -> dict[str, Any]:
    """The games themselves are long, and `spiderhub.players.exporting` divides them among the parts."""
    return {
        name: model.objects.filter(game__player=player).order_by("asked_at", "pk").values("game", "asked_at")
        for name, model in (("reviews", Review), ("lessons", Lessons))
    }


def _make_practice(games: GameQuerySet) -> None:
    """Practice never expires."""
    games.unfinished().update(expires_at=None)
    games.update(ranked=False)
