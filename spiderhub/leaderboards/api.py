from typing import Any

from django.http import HttpRequest

from game.cards import SUIT_COUNTS
from spiderhub.accounts.identity import current_player
from spiderhub.core.errors import Refused
from spiderhub.core.json_views import read_query, route
from spiderhub.deals import days
from spiderhub.deals.models import Deal
from spiderhub.leaderboards import paging, updates, yardsticks
from spiderhub.leaderboards.boards import Board, Filters
from spiderhub.leaderboards.scoring import Period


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
    player, filters = current_player(request), read_query(request, Filters)
    updates.catch_up(player)
    return _page(request, Board.of_period(Period(period), day, suits, player, filters))


def _page(request: HttpRequest, board: Board) -> dict[str, Any]:
    return paging.for_api(request, board) | {"you": board.you and board.you.to_json(), "percentile": board.percentile}
