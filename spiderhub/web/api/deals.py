from typing import Any

from django.http import HttpRequest
from django.middleware.csrf import get_token

from spiderhub.core import limits
from spiderhub.deals import days, offers
from spiderhub.deals.models import Deal
from spiderhub.play import replays
from spiderhub.web.api.plumbing import route
from spiderhub.web.identity import asker, network


@route("GET")
def me(request: HttpRequest) -> dict[str, Any]:
    get_token(request)
    player, today = asker(request), days.today()
    return {
        "player": player and {"name": player.username, "guest": player.is_guest},
        "today": today.isoformat(),
        "next_daily_at": days.end_of(today).isoformat(),
    }


@route("GET")
def dailies(request: HttpRequest, day: str) -> dict[str, Any]:
    return {"deals": [deal.to_json() for deal in offers.dailies(days.parse_day(day), network(request))]}


@route("GET")
def solution(request: HttpRequest, deal_id: str) -> dict[str, Any]:
    limits.REPLAYS.spend(network(request))
    return {"frames": replays.solution(Deal.objects.by_id(deal_id), asker(request))}
