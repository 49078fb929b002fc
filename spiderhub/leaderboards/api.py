import msgspec
from django.http import HttpRequest

from game.cards import SUIT_COUNTS
from spiderhub.accounts.identity import current_player
from spiderhub.api.json_views import Suits, read_query, route
from spiderhub.core.errors import Refused
from spiderhub.deals import days
from spiderhub.deals.models import Deal
from spiderhub.deals.replies import Day
from spiderhub.leaderboards import paging, replies, updates, yardsticks
from spiderhub.leaderboards.boards import Board, Filters
from spiderhub.leaderboards.scoring import Period


class _When(msgspec.Struct):
    day: Day = "today"


@route("GET", query=(Filters, paging.Paging))
def of_deal(request: HttpRequest, deal_id: str) -> replies.DealBoard:
    """A deal's board.

    It gives up to 50 entries, from the rank `from`. `next` holds the cursor `after` instead, so no row is repeated or
    skipped when results arrive or are struck meanwhile. The two cannot be given together.
    """
    deal = Deal.objects.by_id(deal_id)
    board = Board.of_deal(deal, current_player(request), read_query(request, Filters))
    rows, onward = paging.for_api(request, board)
    return replies.DealBoard(
        total=board.total,
        entries=[row.deal_reply() for row in rows],
        next=onward,
        you=board.you.deal_reply() if board.you else None,
        percentile=board.percentile,
        yardsticks=yardsticks.beside(deal, board.you.entry.game if board.you else None),
    )


@route("GET", query=(Filters, paging.Paging, _When), path={"period": Period, "suits": Suits})
def of_period(request: HttpRequest, period: str, suits: int) -> replies.PeriodBoard:
    """The dailies' points for a week, a month or all time.

    `day` picks another week or month. It is filtered and paged as a deal's board is.
    """
    if period not in list(Period) or suits not in SUIT_COUNTS:
        raise Refused("not_found")
    day = days.parse_day(request.GET.get("day", "today"))
    player, filters = current_player(request), read_query(request, Filters)
    updates.catch_up(player)
    board = Board.of_period(Period(period), day, suits, player, filters)
    rows, onward = paging.for_api(request, board)
    return replies.PeriodBoard(
        total=board.total,
        entries=[row.period_reply() for row in rows],
        next=onward,
        you=board.you.period_reply() if board.you else None,
        percentile=board.percentile,
    )
