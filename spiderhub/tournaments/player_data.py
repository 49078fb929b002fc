"""What a player hosts or has entered. `spiderhub.players.registry` says what these functions are for."""

from typing import Any

from spiderhub.accounts.models import Player
from spiderhub.tournaments import rounds
from spiderhub.tournaments.models import Tournament

RELATIONS = ["tournaments.Tournament.host", "tournaments.Entrant.player"]

BATCH = 20


def merge(guest: Player, player: Player) -> bool:
    """Where both have entered, the player's row plays on. The guest's keeps its points, since results are final."""
    if not (codes := _lock_some(guest)):
        return False
    moving = guest.entrants.filter(tournament__in=codes)
    twice = moving.filter(tournament__in=player.entrants.filter(active=True).values("tournament"))
    twice.filter(appearances=None).delete()
    twice.update(active=False)
    moving.update(player=player)
    Tournament.objects.filter(pk__in=codes, host=guest).update(host=player)
    return True


def delete(player: Player) -> bool:
    if not (codes := _lock_some(player)):
        return False
    entrants = player.entrants.filter(tournament__in=codes)
    entrants.filter(appearances=None).delete()
    entrants.update(player=None, name="", active=False)
    Tournament.objects.filter(pk__in=codes, host=player).update(host=None)
    return True


def export(player: Player) -> dict[str, Any]:
    hosted = Tournament.objects.filter(host=player).order_by("created_at", "pk")
    return {
        "tournaments_hosted": hosted.values("code", "title", "suits", "length", "minutes", "strict", "created_at"),
        "tournaments": player.entrants.order_by("pk").values(
            "tournament", "tournament__title", "name", "active", "removed"
        ),
    }


def _lock_some(player: Player) -> list[str]:
    """Lock a batch of the tournaments that refer to the player, and give their codes."""
    entered = player.entrants.values_list("tournament", flat=True)[:BATCH]
    if codes := list(entered or Tournament.objects.filter(host=player).values_list("pk", flat=True)[:BATCH]):
        rounds.lock_all(codes)
    return codes
