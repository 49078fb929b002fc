from typing import Any

from django.http import HttpRequest

from spiderhub.core.json_views import route
from spiderhub.deals import days, lookup


@route("GET")
def dailies(request: HttpRequest, day: str) -> dict[str, Any]:
    return {"deals": [deal.to_json() for deal in lookup.dailies(days.parse_day(day))]}
