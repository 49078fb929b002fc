from django.http import HttpRequest

from spiderhub.api.json_views import route
from spiderhub.deals import days, lookup, replies


@route("GET", path={"day": replies.Day})
def dailies(request: HttpRequest, day: str) -> replies.Dailies:
    """A day's deals, one for each suit count.

    `day` is a date or `today`. A day that is still to come is 404.
    """
    return replies.Dailies([replies.Deal.of(deal) for deal in lookup.dailies(days.parse_day(day))])
