"""Shares and referrals belong to games, and go where those do. The rest are between two players."""

from typing import Any

from django.db.models import Q

from spiderhub.accounts.models import Player
from spiderhub.shares.models import NewFriend, Referral, Share, Unfriending

RELATIONS = [f"shares.{model}.{field}" for model in ("NewFriend", "Unfriending") for field in ("player", "other")]


def merge(guest: Player, player: Player) -> bool:
    either = Q(player=guest) | Q(other=guest)
    news, endings = list(NewFriend.objects.filter(either)), list(Unfriending.objects.filter(either))
    for row in (*news, *endings):
        one, other = (player.pk if each == guest.pk else each for each in (row.player_id, row.other_id))
        row.delete()
        if one == other:
            continue
        if isinstance(row, NewFriend):
            NewFriend.objects.get_or_create(player_id=one, other_id=other)
        else:
            Unfriending.objects.filter(player=one, other=other, at__lt=row.at).delete()
            Unfriending.objects.get_or_create(player_id=one, other_id=other, defaults={"at": row.at})
    return bool(news or endings)


def export(player: Player) -> dict[str, Any]:
    return {
        "shares": Share.objects.filter(game__player=player).order_by("made_at", "pk").values("code", "game", "made_at"),
        "played_through": Referral.objects.filter(game__player=player).order_by("pk").values("game", "share"),
        "unfriended": Unfriending.objects.filter(player=player).order_by("pk").values("other__username", "at"),
    }
