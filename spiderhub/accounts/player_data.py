"""A player's friendships, sign-in links, token and former names, which go last of all, together with their own row."""

from typing import Any

from django.db.models import Q

from spiderhub.accounts.models import IdempotencyRecord, Player, Token

RELATIONS = [
    "accounts.Player.friends",
    "accounts.Player.heir",
    "accounts.SignInLink.player",
    "accounts.Token.player",
    "accounts.Rename.player",
    "accounts.IdempotencyRecord.player",
]


def merge(guest: Player, player: Player) -> bool:
    """A request that the guest sent is not carried out a second time for the account.

    Nor is logging in a way to take back a name that the operator replaced, or to be shown a recap twice.
    """
    if seen := guest.recap_seen:
        Player.objects.filter(Q(recap_seen=None) | Q(recap_seen__lt=seen), pk=player.pk).update(recap_seen=seen)
    guest.renames.update(player=player, new_name="")
    theirs = IdempotencyRecord.objects.filter(player=player).values("request")
    return IdempotencyRecord.objects.filter(player=guest).exclude(request__in=theirs).update(player=player) > 0


def export(player: Player) -> dict[str, Any]:
    return {
        "friends": player.friends.order_by("name_key").values_list("username", flat=True),
        "renames": player.renames.order_by("pk").values("old_name", "new_name"),
        "tokens": Token.objects.filter(player=player).order_by("pk").values("made_at"),
    }
