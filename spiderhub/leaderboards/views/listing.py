"""What every board's page shows: its rows, filters and chart."""

from dataclasses import asdict
from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from spiderhub.core.json_views import read_query
from spiderhub.deals.models import Deal
from spiderhub.leaderboards import charts, live, paging
from spiderhub.leaderboards.boards import Board, Filters, Row
from spiderhub.leaderboards.charts import Bar
from spiderhub.leaderboards.storage import board_topic, results_topic
from spiderhub.realtime.pages import Live

FOLLOWED_ONE_BY_ONE = 100
"""With more friends than this, their topics might not fit in a ticket."""
_KEPT_BY_PAGER, _LONGEST_VALUE = {"period", "suits", "day", *asdict(Filters())}, 16
_VIEWS = {Filters(): _("Everyone"), Filters(strict=True): _("Strict"), Filters(friends=True): _("Friends")}
"""The other filters are the API's. A page obeys them too, but links only to the bots' board."""


def listing(request: HttpRequest, board: Board, bars: list[Bar]) -> dict[str, Any]:
    page = paging.for_page(request, board)
    return page | {
        "board": board,
        "rows": _rows(board, page["rows"]),
        "filtered": board.filters not in _VIEWS and board.filters != Filters(bots=True),
        "views": [(label, view == board.filters, _address(request, view)) for view, label in _VIEWS.items()],
        "bots_address": _address(request, Filters(bots=True)),
        "bars": bars,
        "tallest": charts.tallest(bars),
    }


def changes_to(request: HttpRequest, board: Board, deal: Deal | None = None, *, sealed: bool = True) -> Live:
    """Others' results are pushed where everyone sees the same. Any other change has the page fetched again."""
    own = [results_topic(board.viewer.pk)] if board.viewer else []
    if (deal and deal.private) or (board.filters.friends and len(board.circle) > FOLLOWED_ONE_BY_ONE):
        return Live([board_topic(board.key), *own])
    if board.filters.friends:
        return Live([results_topic(player_id) for player_id in board.circle])
    query = urlencode({name: value[:_LONGEST_VALUE] for name, value in request.GET.items() if name in _KEPT_BY_PAGER})
    shown = live.Listing(read_query(request, paging.Paging), query, deal.par if deal else None, sealed)
    return Live(own, boards=[live.watch("listing", board, shown)])


def _rows(board: Board, page: list[Row]) -> list[dict[str, Any]]:
    """A page, and the viewer with their neighbours wherever they stand. A row is `apart` after ranks left out."""
    by_rank = {row.rank or 0: row for row in (*page, *board.around_you())}
    top = min(by_rank, default=0)
    return [
        row.for_page() | {"you": row.entry.player == board.viewer, "apart": rank > top and rank - 1 not in by_rank}
        for rank, row in sorted(by_rank.items())
    ]


def _address(request: HttpRequest, filters: Filters) -> str:
    """The top of the same board, with just these filters."""
    query = request.GET.copy()
    query.pop("from", None)
    query.pop("after", None)
    for name, on in asdict(filters).items():
        query.setlist(name, ["1"] if on else [])
    return f"{request.path}?{query.urlencode()}".rstrip("?")
