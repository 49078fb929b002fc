"""The names that clubs and tournaments show, their own and their players': listing them, and replacing one."""

from django.db import transaction
from django.db.models import Q

from spiderhub.accounts.names import guest_name
from spiderhub.clubs import seasons
from spiderhub.clubs.models import Club, Member, SeasonResult
from spiderhub.core import locks
from spiderhub.moderation.models import Report
from spiderhub.moderation.reports import Subject
from spiderhub.tournaments import rounds
from spiderhub.tournaments.models import Entrant, Tournament


def in_club(club: Club) -> list[Subject]:
    """Its own name first. Those who have left are still named in its past seasons."""
    past = SeasonResult.objects.filter(season__club=club, player__is_active=True).values_list("name", "player")
    people = sorted({*club.listed.values_list("name", "player"), *past.distinct()})
    return [Subject(name, player, club_id=club.pk) for name, player in [(club.name, None), *people]]


def in_tournament(tournament: Tournament) -> list[Subject]:
    """Its own name first."""
    people = sorted(tournament.entrants.filter(player__is_active=True, removed=False).values_list("name", "player"))
    return [Subject(name, player, tournament_id=tournament.pk) for name, player in [(tournament.title, None), *people]]


@transaction.atomic
def replace(report: Report) -> None:
    """Put a generated name wherever a group still shows the reported one. A player's goes from all of their groups."""
    harmless = guest_name()
    if report.player_id is None:
        clubs = Club.objects.filter(pk=report.club_id or "", name=report.name)
        tournaments = Tournament.objects.filter(pk=report.tournament_id or "", title=report.name)
        seasons.lock_all(clubs.values_list("pk", flat=True))
        rounds.lock_all(tournaments.values_list("pk", flat=True))
        clubs.update(name=harmless)
        tournaments.update(title=harmless)
        return
    locks.players([report.player_id])
    named = Q(player=report.player_id, name=report.name)
    members, entrants = Member.objects.filter(named), Entrant.objects.filter(named)
    results = SeasonResult.objects.filter(named)
    seasons.lock_all([*members.values_list("club", flat=True), *results.values_list("season__club", flat=True)])
    rounds.lock_all(entrants.values_list("tournament", flat=True))
    for rows in (members, results, entrants):
        rows.update(name=harmless)
