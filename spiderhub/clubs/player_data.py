"""A player's clubs and past seasons. `spiderhub.players.registry` says what these functions are for."""

from typing import Any

from spiderhub.accounts.models import Player
from spiderhub.clubs import members, seasons
from spiderhub.clubs.models import SeasonResult
from spiderhub.clubs.tables import ClosingTable

RELATIONS = ["clubs.Member.player", "clubs.SeasonResult.player"]


def merge(guest: Player, player: Player) -> bool:
    """Where both are members, the player's name stays, and so does the club if either owned it."""
    if not (moving := guest.memberships.first()):
        return _merge_results(guest, player)
    club = seasons.lock(moving.club_id)
    own = club.members.filter(player=guest)
    if (kept := club.members.filter(player=player)).exists():
        if club.owner() == moving:
            kept.update(appointed=True)
        own.delete()
    own.update(player=player)
    return True


def _merge_results(guest: Player, player: Player) -> bool:
    """A season that is not stored reads each row from its player's games, so there the two have one row."""
    own = SeasonResult.objects.filter(player=guest)
    if not (closing := _lock_closing(guest)):
        return bool(own.update(player=player))
    own = own.filter(season=closing.season_id)
    if SeasonResult.objects.filter(season=closing.season_id, season__stored=False, player=player).exists():
        own.delete()
    own.update(player=player)
    return True


def _lock_closing(player: Player) -> SeasonResult | None:
    """One of the player's rows in a season that was not stored when it was read. Its club is then locked."""
    if result := SeasonResult.objects.filter(player=player, season__stored=False).select_related("season").first():
        seasons.lock_all([result.season.club_id])
    return result


def delete(player: Player) -> bool:
    if not (member := player.memberships.first()):
        return _detach_results(player)
    seasons.lock(member.club_id)
    members.drop(member)
    return True


def _detach_results(player: Player) -> bool:
    """The games are deleted next, so a season that is not stored takes their points now."""
    own = SeasonResult.objects.filter(player=player)
    if not (closing := _lock_closing(player)):
        return bool(own.update(player=None, name=""))
    own = own.filter(season=closing.season_id)
    for result in ClosingTable(closing.season).counted(own.filter(season__stored=False)):
        result.save(update_fields=["points", "days"])
    own.update(player=None, name="")
    return True


def export(player: Player) -> dict[str, Any]:
    results = SeasonResult.objects.filter(player=player, season__stored=True).order_by("pk")
    return {
        "clubs": player.memberships.order_by("pk").values("club", "club__name", "name", "joined_at"),
        "club_seasons": results.values(
            "season__club", "season__first_day", "season__last_day", "name", "points", "days"
        ),
    }
