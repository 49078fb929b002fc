"""What every board's page shows: its rows, filters and chart."""

from dataclasses import asdict
from typing import Any

from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from spiderhub.leaderboards import paging
from spiderhub.leaderboards.boards import Board, Filters, Row
from spiderhub.leaderboards.charts import Bar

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
        "tallest": max((bar.players for bar in bars), default=0),
    }


def _rows(board: Board, page: list[Row]) -> list[dict[str, Any]]:
    """A page, and the viewer with their neighbours wherever they stand. A row is `apart` after ranks left out."""
    by_rank = {row.rank or 0: row for row in (*page, *board.around_you())}
    top = min(by_rank, default=0)
    return [
        row.to_json()
        | {"player": row.entry.player, "alias": row.alias, "you": row.entry.player == board.viewer}
        | {"apart": rank > top and rank - 1 not in by_rank}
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
