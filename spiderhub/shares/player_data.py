"""Shares and referrals belong to games, and go where those do. The rest are between two players."""

from typing import Any

from django.db.models import Q

from spiderhub.accounts.models import Player
from spiderhub.shares.models import NewFriend, Referral, Share, Unfriending

RELATIONS = [f"shares.{model}.{field}" for model in ("NewFriend", "Unfriending") for field in ("player", "other")]


def merge(guest: Player, player: Player) -> bool:
    either = Q(player=guest) | Q(other=guest)
    rows: list[NewFriend | Unfriending] = [*NewFriend.objects.filter(either), *Unfriending.objects.filter(either)]
    for row in rows:
        one, other = (player.pk if each == guest.pk else each for each in (row.player_id, row.other_id))
        row.delete()
        if one != other:
            type(row).objects.get_or_create(player_id=one, other_id=other)
    if rows and guest.has_new_friends:
        Player.objects.filter(pk=player.pk).update(has_new_friends=True)
    return bool(rows)


def export(player: Player) -> dict[str, Any]:
    unfriended = Unfriending.objects.filter(player=player).order_by("pk")
    return {
        "shares": Share.objects.filter(game__player=player).order_by("made_at", "pk").values("code", "game", "made_at"),
        "played_through": Referral.objects.filter(game__player=player).order_by("pk").values("game", "share"),
        "unfriended": unfriended.values_list("other__username", flat=True),
    }
