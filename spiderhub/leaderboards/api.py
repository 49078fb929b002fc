from typing import Annotated, Any

import msgspec
from django.http import HttpRequest

from game.cards import SUIT_COUNTS
from spiderhub.accounts.identity import current_player
from spiderhub.core.errors import Refused
from spiderhub.core.json_views import read_query, route
from spiderhub.deals import days
from spiderhub.deals.models import Deal
from spiderhub.leaderboards import yardsticks
from spiderhub.leaderboards.boards import PAGE, Board, Filters
from spiderhub.leaderboards.scoring import Period


class Paging(msgspec.Struct):
    first: Annotated[int, msgspec.Meta(ge=1)] = msgspec.field(default=1, name="from")


@route("GET")
def of_deal(request: HttpRequest, deal_id: str) -> dict[str, Any]:
    deal = Deal.objects.by_id(deal_id)
    board = Board.of_deal(deal, current_player(request), read_query(request, Filters))
    return _page(request, board) | {"yardsticks": yardsticks.beside(deal, board.you and board.you.entry.game)}


@route("GET")
def of_period(request: HttpRequest, period: str, suits: int) -> dict[str, Any]:
    if period not in list(Period) or suits not in SUIT_COUNTS:
        raise Refused("not_found")
    day = days.parse_day(request.GET.get("day", "today"))
    return _page(
        request, Board.of_period(Period(period), day, suits, current_player(request), read_query(request, Filters))
    )


def _page(request: HttpRequest, board: Board) -> dict[str, Any]:
    first = read_query(request, Paging).first
    onward = request.GET.copy()
    onward["from"] = str(first + PAGE)
    return {
        "total": board.total,
        "entries": [row.to_json() for row in board.rows(first)],
        "you": board.you and board.you.to_json(),
        "percentile": board.percentile,
        "next": f"{request.path}?{onward.urlencode()}" if first + PAGE <= board.total else None,
    }
