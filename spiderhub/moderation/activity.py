"""How much has happened on each of the last days, for the admin's opening page."""

from datetime import date, timedelta

from django.db.models import Count, Q

from spiderhub.accounts.models import Player
from spiderhub.deals import days
from spiderhub.moderation.models import DayFigures, Report
from spiderhub.play.models import Game

DAYS = 14
UNSETTLED_DAYS = 2
"""Today and yesterday are counted at each visit, since a casual game may be sent well after it was played."""


def recent() -> list[DayFigures]:
    """Newest first."""
    wanted = [days.today() - timedelta(days=back) for back in range(DAYS)]
    known = DayFigures.objects.in_bulk(settled := wanted[UNSETTLED_DAYS:])
    counted = {day: _count(day) for day in wanted if day not in known}
    if new := [counted[day] for day in settled if day in counted]:
        DayFigures.objects.bulk_create(new, ignore_conflicts=True)
    return [known.get(day) or counted[day] for day in wanted]


def _count(day: date) -> DayFigures:
    """Each count reads one day's range of an index."""
    begin, end = days.end_of(day - days.ONE_DAY), days.end_of(day)
    games = Game.objects.filter(created_at__gte=begin, created_at__lt=end)
    played = games.exclude(player__in=Player.objects.filter(house_level__isnull=False)).aggregate(
        players=Count("player", distinct=True), games=Count("pk"), ranked=Count("pk", filter=Q(ranked=True))
    )
    return DayFigures(
        day=day,
        new_players=Player.objects.filter(joined_at__gte=begin, joined_at__lt=end, house_level=None).count(),
        reports=Report.objects.filter(made_at__gte=begin, made_at__lt=end).count(),
        **played,
    )
