"""A player's clubs and past seasons. `spiderhub.players.registry` says what these functions are for."""

from typing import Any

from spiderhub.accounts.models import Player
from spiderhub.clubs import members, seasons
from spiderhub.clubs.models import SeasonResult

RELATIONS = ["clubs.Member.player", "clubs.SeasonResult.player"]


def merge(guest: Player, player: Player) -> bool:
    """Where both are members, the player's name stays, and so does the club if either owned it."""
    if not (moving := guest.memberships.first()):
        return bool(SeasonResult.objects.filter(player=guest).update(player=player))
    club = seasons.lock(moving.club_id)
    own = club.members.filter(player=guest)
    if (kept := club.members.filter(player=player)).exists():
        if club.owner() == moving:
            kept.update(appointed=True)
        own.delete()
    own.update(player=player)
    return True


def delete(player: Player) -> bool:
    if not (member := player.memberships.first()):
        return bool(SeasonResult.objects.filter(player=player).update(player=None, name=""))
    seasons.lock(member.club_id)
    members.drop(member)
    return True


def export(player: Player) -> dict[str, Any]:
    results = SeasonResult.objects.filter(player=player).order_by("pk")
    return {
        "clubs": player.memberships.order_by("pk").values("club", "club__name", "name", "joined_at"),
        "club_seasons": results.values(
            "season__club", "season__first_day", "season__last_day", "name", "points", "days"
        ),
    }
