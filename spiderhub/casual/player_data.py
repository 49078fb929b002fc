"""A player's merged guests and receipts. Casual games are `play`'s, and take their receipts with them."""

from typing import Any

from django.db.models import Exists, F, OuterRef

from spiderhub.accounts.models import Player
from spiderhub.casual import owners
from spiderhub.casual.models import MergedGuest, Receipt
from spiderhub.core import locks
from spiderhub.play.models import Game
from spiderhub.play.player_data import BATCH

RELATIONS = ["casual.MergedGuest.player"]


def merge(guest: Player, player: Player) -> bool:
    return _pass_on_ids(guest, player) or _drop_doubles(guest, player)


def _pass_on_ids(guest: Player, player: Player) -> bool:
    if player.merged_guests.filter(pk=(owner_id := owners.id_of(guest))).exists():
        return False
    guest.merged_guests.update(player=player)
    MergedGuest.objects.update_or_create(pk=owner_id, defaults={"player": player})
    return True


def _drop_doubles(guest: Player, player: Player) -> bool:
    """A device that missed the reply may have sent one game as the guest and again after logging in."""
    # The sum stops the query planner from using the index by player, which would compare every pair of games.
    same = Receipt.objects.alias(owner=F("game__player") + 0).filter(owner=player.pk, client_id=OuterRef("client_id"))
    twice = Receipt.objects.filter(Exists(same.filter(game__deal=OuterRef("game__deal"))), game__player=guest)
    if ids := list(twice.values_list("pk", flat=True)[:BATCH]):
        Game.objects.filter(pk__in=locks.games(ids)).delete()
    return bool(ids)


def export(player: Player) -> dict[str, Any]:
    return {"casual_games": Receipt.objects.filter(game__player=player).order_by("pk").values("game", "client_id")}
