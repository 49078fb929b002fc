"""Reports by and about a player, and flags on their games, which go wherever the games do."""

from typing import Any

from django.db.models import F
from django.utils import timezone

from spiderhub.accounts.models import Player
from spiderhub.moderation.models import Report

RELATIONS = ["moderation.Report.player", "moderation.Report.reporter"]


def merge(guest: Player, player: Player) -> bool:
    """Logging in is no way out of a report."""
    about = Report.objects.filter(player=guest).update(player=player)
    return bool(about + Report.objects.filter(reporter=guest).update(reporter=player))


def export(player: Player) -> dict[str, Any]:
    # A flag can compare a game with the winning line, so it waits for the deal to close.
    flagged = player.games.filter(flags__isnull=False).exclude(deal__closes_at__gt=timezone.now())
    return {
        "flags": flagged.order_by("pk", "flags").values(game=F("pk"), sign=F("flags__sign"), at=F("flags__raised_at")),
        # Those about the player are left out, since their words could tell who made them.
        "reports": Report.objects.filter(reporter=player)
        .order_by("pk")
        .values("game", "club", "tournament", "reason", "made_at"),
    }
