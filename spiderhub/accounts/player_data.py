"""A player's friendships, which go last of all, together with their own row."""

from typing import Any

from spiderhub.accounts.models import Player

RELATIONS = ["accounts.Player.friends", "accounts.Player.heir"]


def export(player: Player) -> dict[str, Any]:
    return {"friends": player.friends.order_by("name_key").values_list("username", flat=True)}
