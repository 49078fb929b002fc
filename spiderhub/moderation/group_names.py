"""The names that clubs and tournaments show, their own and their players'."""

from spiderhub.clubs.models import Club, SeasonResult
from spiderhub.moderation.reports import Subject
from spiderhub.tournaments.models import Tournament


def in_club(club: Club) -> list[Subject]:
    """Its own name first. Those who have left are still named in its past seasons."""
    past = SeasonResult.objects.filter(season__club=club, player__is_active=True).values_list("name", "player")
    people = sorted({*club.listed.values_list("name", "player"), *past.distinct()})
    return [Subject(name, player, club_id=club.pk) for name, player in [(club.name, None), *people]]


def in_tournament(tournament: Tournament) -> list[Subject]:
    """Its own name first."""
    people = sorted(tournament.entrants.filter(player__is_active=True, removed=False).values_list("name", "player"))
    return [Subject(name, player, tournament_id=tournament.pk) for name, player in [(tournament.title, None), *people]]
