"""What a change to a board means for the pages that show it, worked out for all of them at once.

A page says which rows it has, by their keys. It is sent the keys and ranks that it should have, with HTML only for the
rows that it lacks. So a new result is rendered once for each language, and the queries do not grow with the audience.
A player's own row is never sent: when that changes, their page is fetched again.

A view lists its boards in `Live.boards`, which goes into the page as a signed ticket. `js/shared/standings.js` shows
each update and asks for the next, unless the page is hidden.

The home page, the calendar and a result's panel are sent only their ranks. A friends' board differs for each player, so
it is fetched again for a friend's result, and a private deal's board for any result.
"""

from collections.abc import Callable, Collection, Sequence
from typing import Any, NamedTuple, TypeVar

import msgspec
from django.conf import settings
from django.http import QueryDict
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.translation import gettext as _

from spiderhub.api.cursors import PAGE
from spiderhub.leaderboards import charts, paging
from spiderhub.leaderboards.boards import Board, Filters, ranks_around

T = TypeVar("T")

MOST_NEW_ROWS = 200
"""For one change. A page that would need more is fetched again instead."""


class Listing(msgspec.Struct, frozen=True):
    """Which rows a board's page shows, and how."""

    page: paging.Paging
    query: str
    """What its links to the next pages keep."""
    par: int | None
    """None on a period's board."""
    sealed: bool


class Watch(msgspec.Struct, frozen=True):
    """What a page shows of a board: its player's rank, and with a `listing` the rows too. It travels in the ticket."""

    name: str
    board: str
    filters: Filters
    player: int | None
    language: str
    listing: Listing | None


class Watcher(NamedTuple):
    watch: Watch
    keys: Collection[str]
    """Of the rows that its page has."""


def rank_text(rank: int, total: int) -> str:
    return _("Rank %(rank)s of %(total)s") % {"rank": rank, "total": total} if total > 1 else _("First to finish")


def watch(name: str, board: Board, listing: Listing | None = None) -> Watch:
    """For `Live.boards`. A friends' board is one player's, and a round's hides names, so neither can be pushed."""
    if board.filters.friends or board.aliases is not None:
        raise ValueError("this board is not the same for everyone")
    player = board.viewer.pk if board.viewer else None
    return Watch(name, board.key, board.filters, player, translation.get_language() or settings.LANGUAGE_CODE, listing)


def updates_for(watchers: Sequence[Watcher]) -> list[dict[str, Any] | None]:
    """A message for each watcher of one board under one filter, or None where the page must be fetched again."""
    change = _Change(watchers)
    updates = []
    for watcher in watchers:
        with translation.override(watcher.watch.language):
            updates.append(change.update_for(watcher))
    return updates


class _Change:
    """The board as it now is, wherever these watchers look at it."""

    def __init__(self, watchers: Sequence[Watcher]) -> None:
        watches = [watcher.watch for watcher in watchers]
        self._board = board = Board(watches[0].board, filters=watches[0].filters)
        self._ranks = board.ranks_of({watch.player for watch in watches if watch.player})
        pages = {watch.listing.page for watch in watches if watch.listing}
        self._first = {page: paging.first_rank(board, page) for page in pages}
        self._rows = board.outlines_at({rank for watch in watches for rank in self._ranks_shown(watch)})
        self._keys = {rank: row.key for rank, row in self._rows.items()}
        new: set[int] = set()
        for watcher in watchers:
            if len(with_these := new.union(self._lacking(watcher))) <= MOST_NEW_ROWS:
                new = with_these
        self._new_rows = board.filled_in([self._rows[rank] for rank in new])
        self._made: dict[object, Any] = {}

    def _ranks_shown(self, watch: Watch) -> list[int]:
        if not watch.listing:
            return []
        first, own = self._first[watch.listing.page], self._ranks.get(watch.player or 0)
        return sorted({*range(first, first + PAGE), *(ranks_around(own) if own else ())})

    def _lacking(self, watcher: Watcher) -> list[int]:
        shown = self._ranks_shown(watcher.watch)
        return [rank for rank in shown if rank in self._keys and self._keys[rank] not in watcher.keys]

    def update_for(self, watcher: Watcher) -> dict[str, Any] | None:
        watch, lacking, total = watcher.watch, self._lacking(watcher), self._board.total
        rank = self._ranks.get(watch.player or 0)
        if not (rank or watch.listing) or any(each == rank or each not in self._new_rows for each in lacking):
            return None
        update: dict[str, Any] = {"type": "board", "name": watch.name, "total": total}
        if rank:
            own = {"rank": rank, "total": total}
            update |= own | {"rank_text": rank_text(rank, total)}
        if listing := watch.listing:
            row = self._rows.get(rank or 0)
            update |= {
                "rows": [(self._keys[each], each) for each in self._ranks_shown(watch) if each in self._keys],
                "new_rows": [self._once(self._row, each, listing.par, listing.sealed) for each in lacking],
                "parts": [
                    self._once(self._pager, self._first[listing.page], listing.query),
                    self._chart(listing.par, row.entry.band if row else None),
                    *([_html("leaderboards/your_rank.html", own)] if rank else []),
                ],
            }
        return update

    def _once(self, make: Callable[..., T], *args: Any) -> T:
        """What `make` gives, which is shared by all the watchers who read the current language."""
        if (key := (make, args, translation.get_language())) not in self._made:
            self._made[key] = make(*args)
        made: T = self._made[key]
        return made

    def _row(self, rank: int, par: int | None, sealed: bool) -> str:
        template = "leaderboards/period_row.html" if par is None else "leaderboards/deal_row.html"
        return _html(template, {"row": self._new_rows[rank].for_page(), "sealed": sealed})

    def _pager(self, first: int, query: str) -> str:
        rows = [self._rows[rank] for rank in range(first, first + PAGE) if rank in self._rows]
        links = paging.links(self._board, first, rows)
        return _html("leaderboards/pager.html", links | {"query": QueryDict(query)})

    def _chart(self, par: int | None, own_band: int | None) -> str:
        bars = self._once(self._bars, par)
        return self._once(self._draw, tuple(bar._replace(yours=own_band in bar.bands) for bar in bars), par is not None)

    def _bars(self, par: int | None) -> list[charts.Bar]:
        return charts.points_chart(self._board) if par is None else charts.deal_chart(self._board, par)

    def _draw(self, bars: Sequence[charts.Bar], of_a_deal: bool) -> str:
        context = {"bars": bars, "tallest": charts.tallest(bars), "of_a_deal": of_a_deal}
        return _html("leaderboards/bars.html", context)


def _html(template: str, context: dict[str, Any]) -> str:
    """As a plain string: msgspec does not encode Django's `SafeString`."""
    return render_to_string(template, context).strip()
