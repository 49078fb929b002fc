"""Giving a result an address, and taking it away."""

from django.db import transaction

from spiderhub.accounts.models import Player
from spiderhub.core import locks
from spiderhub.core.errors import Refused
from spiderhub.play.models import Game
from spiderhub.shares.models import Share


@transaction.atomic
def share(game_id: str, player: Player) -> Share:
    """The same address until it is revoked. A struck game, or one played on from the middle, is no result to show."""
    locks.player(player)
    game = Game.objects.own(game_id, player)
    if not game.has_ended:
        raise Refused("not_ended")
    if game.struck or game.played_on:
        raise Refused("forbidden")
    shared, _made = Share.objects.get_or_create(game=game)
    shared.game = game
    return shared


def revoke(code: str, player: Player) -> None:
    """Also one that a strike is hiding, or restoring the game would bring it back. Friends who came through it stay."""
    if not (shared := Share.objects.find(code)):
        return
    if shared.sender != player:
        raise Refused("forbidden")
    shared.delete()
