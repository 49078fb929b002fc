"""Merging a guest into another player."""

from typing import NamedTuple

from django.db import transaction

from spiderhub.accounts.models import Player
from spiderhub.core import locks
from spiderhub.deals.models import Deal
from spiderhub.play.models import WITH_A_MOVE, Game
from spiderhub.play.player_data import prevailing
from spiderhub.players import leaving


class Clash(NamedTuple):
    """Both have played a ranked game on one deal. The guest's will become practice."""

    deal: Deal
    kept_game: Game
    guests_game: Game


class Preview(NamedTuple):
    """How much the guest brings."""

    games: int
    friends: int
    challenges: int
    clashes: list[Clash]


def preview(player: Player, guest: Player) -> Preview:
    played = guest.games.filter(WITH_A_MOVE)
    kept = {game.deal_id: game for game in prevailing(played, player).with_deal()}
    losing = played.filter(ranked=True, deal__in=kept).with_deal().order_by("-created_at")
    clashes = [Clash(game.deal, kept[game.deal_id], game) for game in losing]
    return Preview(played.count(), guest.friends.exclude(pk=player.pk).count(), guest.seats.count(), clashes)


def merge(player: Player, guest: Player) -> bool:
    """Give `player` all that is the guest's, and delete the guest. A bot takes in nobody, and for one this is false.

    Where both have a ranked game on one deal, the player's stays ranked unless it has no action and no hint. Nothing
    happens if another request has registered, merged or deleted the guest meanwhile.
    """
    with transaction.atomic():
        if locks.player(player, guest.pk).is_bot:
            return False
        if staying := Player.objects.filter(pk=guest.pk, is_guest=True, leaving=False).exclude(pk=player.pk).first():
            leaving.mark(staying, heir=player)
    leaving.hurry(guest.pk)
    return True
