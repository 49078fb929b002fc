"""An operator replaces a name: it goes from everywhere, its reports close, and its owner cannot take it back.

A player's name goes wherever they go by it or by a lookalike. A report about a result stays open.
"""

from collections.abc import Iterable
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet

from spiderhub.accounts.guests import with_a_free_name
from spiderhub.accounts.models import Player, Rename
from spiderhub.accounts.names import guest_name, looks_like_any, name_key
from spiderhub.clubs import seasons
from spiderhub.clubs.models import Club, Member, SeasonResult
from spiderhub.core import locks
from spiderhub.core.errors import Refused
from spiderhub.moderation.models import Report
from spiderhub.players.editing import amend
from spiderhub.tournaments import rounds
from spiderhub.tournaments.models import Entrant, Tournament


@transaction.atomic
def replace_reported(report: Report) -> bool:
    """Put a generated name in place of the reported one, and say whether that was still shown anywhere."""
    if report.player:
        try:
            player = locks.player(report.player)
        except Refused:
            # They are being deleted or merged, and the name goes with them.
            return False
        if player.is_staff or not looks_like_any(player.username, [report.name]):
            if not player.is_staff:
                _close(Report.objects.filter(player=player), report.name)
            return rename_in_groups(player, report.name, guest_name())
        with_a_free_name(lambda name: rename_player(player, name))
        return True
    group = report.club or report.tournament
    return bool(group and retitle(group, report.name, guest_name()))


@transaction.atomic
def rename_player(player: Player, new: str, **other_changes: Any) -> Player:
    old = locks.player(player).username
    Rename.objects.create(player=player, old_name=old, old_key=name_key(old), new_name=new)
    rename_in_groups(player, old, new)
    _close(Report.objects.filter(player=player), old)
    return amend(player, username=new, **other_changes)


@transaction.atomic
def rename_in_groups(player: Player, old: str, new: str) -> bool:
    """Says whether any group showed `old`. Where someone else goes by `new`, the player gets a generated name."""
    locks.players([player.pk])
    members, results, entrants = (
        _named(model.objects.filter(player=player), "name", old) for model in (Member, SeasonResult, Entrant)
    )
    seasons.lock_all([*members.values_list("club", flat=True), *results.values_list("season__club", flat=True)])
    rounds.lock_all(entrants.values_list("tournament", flat=True))
    changed = 0
    for rows, group in ((members, "club"), (results, "season"), (entrants, "tournament")):
        for pk, group_id in rows.values_list("pk", group):
            others = rows.model.objects.filter(**{group: group_id}).exclude(player=player)
            is_taken = looks_like_any(new, others.values_list("name", flat=True))
            changed += rows.filter(pk=pk).update(name=guest_name() if is_taken else new)
    _withhold(old, [player.pk])
    _close(Report.objects.filter(player=player).exclude(club=None, tournament=None), old)
    return bool(changed)


@transaction.atomic
def retitle(group: Club | Tournament, old: str, new: str) -> bool:
    """A club's name also goes from its tournaments, which start out with it. Says whether any still had it."""
    if isinstance(group, Club):
        clubs = Club.objects.filter(pk=group.pk)
        tournaments = _named(Tournament.objects.filter(club=group), "title", old)
    else:
        clubs, tournaments = Club.objects.none(), Tournament.objects.filter(pk=group.pk)
    owners = [owner.player_id for club in clubs if (owner := club.owner())]
    owners += tournaments.exclude(host=None).values_list("host", flat=True)
    locks.players(owners)
    seasons.lock_all(clubs.values_list("pk", flat=True))
    rounds.lock_all(tournaments.values_list("pk", flat=True))
    _withhold(old, owners)
    _close(Report.objects.filter(Q(club__in=clubs) | Q(tournament__in=tournaments), player=None), old)
    return bool(_named(clubs, "name", old).update(name=new) + _named(tournaments, "title", old).update(title=new))


def _named(rows: QuerySet[Any], field: str, name: str) -> QuerySet[Any]:
    """Those whose `field` reads like `name` now."""
    return rows.filter(pk__in=[pk for pk, shown in rows.values_list("pk", field) if looks_like_any(shown, [name])])


def _withhold(name: str, player_ids: Iterable[int]) -> None:
    for player in Player.objects.filter(pk__in=player_ids, leaving=False).exclude(renames__old_name=name):
        Rename.objects.create(player=player, old_name=name, old_key=name_key(name), new_name="")


def _close(reports: QuerySet[Report], name: str) -> None:
    _named(reports.filter(game=None, closed=False), "name", name).update(closed=True)
