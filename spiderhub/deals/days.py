"""The day turns at midnight in the server's time zone, for everyone at once."""

from datetime import UTC, date, datetime, time, timedelta
from typing import Any

from django.db.models import DateField, Expression, Value
from django.utils import timezone

from spiderhub.core.errors import Refused
from spiderhub.core.text import ascii_digits, fold

FIRST_DAY = date(1970, 1, 1)
LAST_DAY = date(2999, 12, 31)
GRACE = timedelta(hours=2)
ONE_DAY = timedelta(days=1)


def today() -> date:
    return timezone.localdate(timezone=timezone.get_default_timezone())


class _Today(Expression):
    def as_sql(self, compiler: Any, connection: Any) -> Any:
        return compiler.compile(Value(today(), DateField()))


TODAY = _Today(DateField())
"""The day on which the query runs, for a queryset that outlives a request."""


def end_of(day: date) -> datetime:
    """The midnight after `day`, in UTC, where sums stay right across a change of the clocks."""
    return datetime.combine(day + ONE_DAY, time(), timezone.get_default_timezone()).astimezone(UTC)


def close_of(day: date) -> datetime:
    return end_of(day) + GRACE


def parse_day(text: str) -> date:
    """An ISO date, or "today"."""
    text = ascii_digits(fold(text))
    try:
        return today() if text == "today" else date.fromisoformat(text)
    except ValueError:
        raise Refused("bad_day") from None
