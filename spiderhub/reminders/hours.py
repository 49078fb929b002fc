"""A player's day and night. Times are given back in UTC, where sums stay right across a change of the clocks."""

from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

MORNING = 8
NIGHTFALL = 22
WAKING_HOURS = range(MORNING, NIGHTFALL)


def _at(day: date, hour: int, zone: ZoneInfo) -> datetime:
    return datetime.combine(day, time(hour), zone).astimezone(UTC)


def is_night(moment: datetime, zone: ZoneInfo) -> bool:
    return moment.astimezone(zone).hour not in WAKING_HOURS


def start_of_day(moment: datetime, zone: ZoneInfo) -> datetime:
    return _at(moment.astimezone(zone).date(), 0, zone)


def next_time(hour: int, after: datetime, zone: ZoneInfo) -> datetime:
    """When the player's clock next strikes `hour`."""
    day = after.astimezone(zone).date()
    return today if (today := _at(day, hour, zone)) > after else _at(day + timedelta(days=1), hour, zone)
