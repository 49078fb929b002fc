"""The calendar of dailies: one month, with one of its days opened."""

from calendar import Calendar
from datetime import date
from typing import NamedTuple

from django.db.models import BooleanField, ExpressionWrapper
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from game.cards import SUIT_COUNTS
from spiderhub.accounts.identity import current_player
from spiderhub.accounts.models import Player
from spiderhub.deals import days
from spiderhub.deals.spans import chosen_day, month_of, neighbours
from spiderhub.leaderboards.streaks import streak
from spiderhub.play.models import WITH_A_MOVE
from spiderhub.site import medals
from spiderhub.site.dailies import changes_to, dailies_of

_WORST_FIRST = ("", "played", "struck", "practised", "won")


class Cell(NamedTuple):
    """`marks` holds, for each suit count, the best of `_WORST_FIRST` that the player has reached."""

    day: date
    marks: list[tuple[int, str]]


def _marks(player: Player | None, first: date, last: date) -> dict[tuple[date | None, int], str]:
    if player is None:
        return {}
    games = player.games.filter(WITH_A_MOVE, deal__day__range=(first, last))
    marks: dict[tuple[date | None, int], str] = {}
    from_the_start = ExpressionWrapper(medals.WON_FROM_THE_START, BooleanField())
    results = games.values_list("deal__day", "deal__suits", from_the_start, "ranked", "struck")
    for day, suits, won, ranked, struck in results.distinct():
        mark = "struck" if struck else "played" if not won else "won" if ranked else "practised"
        marks[day, suits] = max(mark, marks.get((day, suits), ""), key=_WORST_FIRST.index)
    return marks


@require_safe
@never_cache
def calendar(request: HttpRequest) -> HttpResponse:
    player, day, today = current_player(request), chosen_day(request), days.today()
    first, last = month_of(day)
    marks, months, dailies = _marks(player, first, last), medals.months_of(player), dailies_of(day, player)
    weeks = Calendar().monthdatescalendar(day.year, day.month)

    def cell(each: date) -> Cell | None:
        if each.month != day.month:
            return None
        return Cell(each, [(suits, marks.get((each, suits), "")) for suits in SUIT_COUNTS])

    context = {
        "day": day,
        "today": today,
        "is_today": day == today,
        "dailies": dailies,
        "main_daily": next((each for each in dailies if each.unfinished or not each.result), None),
        "month": months.get(first) or medals.Month(first, 0),
        "shelf": [month for month in months.values() if month.earned],
        "streak": player and streak(player),
        "live": changes_to(dailies, player),
        "struck": "struck" in marks.values(),
        "weekdays": weeks[0],
        "weeks": [[cell(each) for each in week] for week in weeks],
        **neighbours(first, last),
    }
    return render(request, "site/calendar.html", context)
