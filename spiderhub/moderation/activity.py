"""How much has happened on each of the last days, for the admin's opening page."""

import time
from datetime import date, timedelta
from typing import Any, NamedTuple

from django.core.cache import cache
from django.db.models import Count, Q, QuerySet
from django.db.models.functions import TruncDate

from spiderhub.accounts.models import Player
from spiderhub.deals import days
from spiderhub.moderation.models import Report
from spiderhub.play.models import Game

DAYS = 14
SLOW_SECONDS = 0.5
KEPT_SECONDS = 600


class Day(NamedTuple):
    """`players` started a game on it."""

    day: date
    players: int = 0
    new_players: int = 0
    games: int = 0
    ranked: int = 0
    reports: int = 0


def recent() -> list[Day]:
    """Newest first. It reads whole tables, to spare every game an index, so a large site keeps the answer a while."""
    if (counted := cache.get("activity")) is None:
        began, counted = time.monotonic(), _count()
        if time.monotonic() - began > SLOW_SECONDS:
            cache.set("activity", counted, KEPT_SECONDS)
    return list(counted)


def _count() -> list[Day]:
    found: dict[date, dict[str, int]] = {days.today() - timedelta(days=back): {} for back in range(DAYS)}

    def add(rows: QuerySet[Any], moment: str, **counts: Count) -> None:
        lately = rows.filter(**{f"{moment}__gte": days.end_of(min(found) - days.ONE_DAY)})
        for row in lately.values(on=TruncDate(moment)).annotate(**{f"{name}_count": n for name, n in counts.items()}):
            found.get(row["on"], {}).update({name: row[f"{name}_count"] for name in counts})

    add(
        Game.objects.exclude(player__in=Player.objects.filter(house_level__isnull=False)),
        "created_at",
        players=Count("player", distinct=True),
        games=Count("pk"),
        ranked=Count("pk", filter=Q(ranked=True)),
    )
    add(Player.objects.filter(house_level=None), "joined_at", new_players=Count("pk"))
    add(Report.objects.all(), "made_at", reports=Count("pk"))
    return [Day(day, **counts) for day, counts in found.items()]
