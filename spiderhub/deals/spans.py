"""The weeks and months that pages step through. Each is addressed by any day in it, as ``?day=``."""

from datetime import date, timedelta

from django.http import HttpRequest

from spiderhub.core.errors import Refused
from spiderhub.deals import days


def chosen_day(request: HttpRequest) -> date:
    day = days.parse_day(request.GET.get("day") or "today")
    if not days.FIRST_DAY <= day <= days.today():
        raise Refused("not_found")
    return day


def week_of(day: date) -> tuple[date, date]:
    """Its Monday and Sunday."""
    monday = day - timedelta(days=day.weekday())
    return monday, monday + timedelta(days=6)


def month_of(day: date) -> tuple[date, date]:
    """Its first and last days."""
    first = day.replace(day=1)
    return first, (first + timedelta(days=31)).replace(day=1) - days.ONE_DAY


def neighbours(first: date, last: date) -> dict[str, str | None]:
    """The days on either side of a span, where they have dailies."""
    return {
        "earlier": (first - days.ONE_DAY).isoformat() if first > days.FIRST_DAY else None,
        "later": (last + days.ONE_DAY).isoformat() if last < days.today() else None,
    }
