"""What every board's page shows: its rows, filters and chart."""

from dataclasses import asdict
from hashlib import blake2b
from typing import Any
from urllib.parse import urlencode

from django.core.cache import cache
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from spiderhub.api.cursors import PAGE
from spiderhub.api.json_views import read_query
from spiderhub.deals.models import Deal
from spiderhub.leaderboards import charts, live, paging
from spiderhub.leaderboards.boards import Board, Filters, Line
from spiderhub.leaderboards.charts import Bar
from spiderhub.leaderboards.storage import board_topic, results_topic
from spiderhub.realtime.pages import Live

FEWEST_FOR_CHART = 5
FOLLOWED_ONE_BY_ONE = 100
"""With more friends than this, their topics might not fit in a ticket."""
_KEPT_BY_PAGER, _LONGEST_VALUE = {"period", "suits", "day", *asdict(Filters())}, 16
_VIEWS = {Filters(): _("Everyone"), Filters(strict=True): _("Strict"), Filters(friends=True): _("Friends")}
"""The other filters are the API's. A page obeys them too, but links only to the bots' board."""


def listing(
    request: HttpRequest, board: Board, bars: list[Bar], deal: Deal | None = None, *, sealed: bool = True, final: bool
) -> dict[str, Any]:
    """A board is `final` once it takes no more results. It then names its winner."""
    first = paging.first_rank(board, paging.read(request))
    lines = board.lines(first)
    narrowed = board.filters != Filters()
    has_winner = final and not narrowed and board.total > 1 and lines and lines[0].rank == 1
    return paging.links(board, first, [line for line in lines if first <= line.rank < first + PAGE]) | {
        "board": board,
        "query": request.GET,
        "rows": _rendered(lines, board, deal, sealed),
        "winner": lines[0].as_row().for_page() if has_winner else None,
        "narrowed": narrowed,
        "fewest_for_chart": FEWEST_FOR_CHART,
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


def _rendered(lines: list[Line], board: Board, deal: Deal | None, sealed: bool) -> list[str]:
    """Each row's HTML, which is cached under everything that it shows, and so is never out of date.

    A row is `apart` after ranks that are left out.
    """
    template = "leaderboards/deal_row.html" if deal else "leaderboards/period_row.html"
    private, viewer = bool(deal and deal.private), board.viewer and board.viewer.pk
    setting = template, get_language(), sealed, private
    wanted = {}
    for above, line in zip([None, *lines], lines, strict=False):
        marks = {"you": line.player_id == viewer, "apart": above is not None and above.rank < line.rank - 1}
        digest = blake2b(repr((setting, marks, line)).encode(), digest_size=16).hexdigest()
        wanted[f"row:{digest}"] = line, marks
    rows = cache.get_many(wanted)
    for key, (line, marks) in wanted.items():
        if key not in rows:
            context = {"row": line.as_row().for_page() | marks, "private": private, "sealed": sealed}
            cache.set(key, rows.setdefault(key, render_to_string(template, context)), None)
    return [rows[key] for key in wanted]


def _address(request: HttpRequest, filters: Filters) -> str:
    """The top of the same board, with just these filters."""
    query = request.GET.copy()
    query.pop("from", None)
    query.pop("after", None)
    for name, on in asdict(filters).items():
        query.setlist(name, ["1"] if on else [])
    return f"{request.path}?{query.urlencode()}".rstrip("?")
