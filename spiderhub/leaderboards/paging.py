"""Which page of a board is asked for, and the way to the pages beside it."""

from collections.abc import Sequence
from typing import Annotated, Any, Protocol, TypeVar

import msgspec
from django.http import HttpRequest

from spiderhub.api.cursors import PAGE
from spiderhub.api.json_views import read_query
from spiderhub.core.errors import Refused
from spiderhub.leaderboards.boards import Board


class Paging(msgspec.Struct, frozen=True):
    first: Annotated[int, msgspec.Meta(ge=1)] = msgspec.field(default=1, name="from")
    after: Annotated[str, msgspec.Meta(description="A cursor, as `next` gives it.")] = ""


class Row(Protocol):
    @property
    def cursor(self) -> str: ...


R = TypeVar("R", bound=Row, covariant=True)


class Ranking(Protocol[R]):
    @property
    def total(self) -> int: ...

    def rows(self, first: int) -> Sequence[R]:
        """A page of rows, from position `first`. The top row's is 1."""

    def rows_after(self, cursor: str) -> tuple[int, Sequence[R]]:
        """The position that follows the cursor, and a page of rows from there."""


def read(request: HttpRequest) -> Paging:
    if (wanted := read_query(request, Paging)).after and "from" in request.GET:
        raise Refused("malformed", detail="`from` and `after` cannot be given together")
    return wanted


def for_api(request: HttpRequest, board: Ranking[R]) -> tuple[Sequence[R], str | None]:
    """The rows that are asked for, and the address of the next page, if there is one."""
    first, rows = _asked_for(request, board)
    onward = None
    if cursor := _following(board, first, rows):
        query = request.GET.copy()
        query.pop("from", None)
        query["after"] = cursor
        onward = f"{request.path}?{query.urlencode()}"
    return rows, onward


def for_page(request: HttpRequest, board: Ranking[Row]) -> dict[str, Any]:
    """The `rows`, and what `pager.html` needs. Past the end is the last page."""
    first, rows = _asked_for(request, board)
    if not rows and first > 1:
        first = _last_page(board)
        rows = board.rows(first)
    return {"rows": rows, "query": request.GET, **links(board, first, rows)}


def links(board: Ranking[Row], first: int, rows: Sequence[Row]) -> dict[str, Any]:
    """The `previous` page's position, and the `following` one's cursor."""
    return {"previous": max(1, first - PAGE) if first > 1 else None, "following": _following(board, first, rows)}


def first_rank(board: Board, page: Paging) -> int:
    """Where `for_page` would begin."""
    first = board.rank_after(page.after) if page.after else page.first
    return first if first <= board.total else _last_page(board)


def _last_page(board: Ranking[Row]) -> int:
    return max(1, board.total - (board.total - 1) % PAGE)


def _asked_for(request: HttpRequest, board: Ranking[R]) -> tuple[int, Sequence[R]]:
    wanted = read(request)
    return board.rows_after(wanted.after) if wanted.after else (wanted.first, board.rows(wanted.first))


def _following(board: Ranking[Row], first: int, rows: Sequence[Row]) -> str | None:
    return rows[-1].cursor if rows and first + len(rows) <= board.total else None
