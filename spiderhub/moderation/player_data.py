"""Flags on a player's games, which go wherever the games do."""

from typing import Any

from django.db.models import F
from django.utils import timezone

from spiderhub.accounts.models import Player


def export(player: Player) -> dict[str, Any]:
    # A flag can compare a game with the winning line, so it waits for the deal to close.
    flagged = player.games.filter(flags__isnull=False).exclude(deal__closes_at__gt=timezone.now())
    return {
        "flags": flagged.order_by("pk", "flags").values(game=F("pk"), sign=F("flags__sign"), at=F("flags__raised_at"))
    }
