"""Which page of a board is asked for, and the way to the pages beside it."""

from typing import Annotated, Any

import msgspec
from django.http import HttpRequest

from spiderhub.core.json_views import read_query
from spiderhub.leaderboards.boards import PAGE


class Paging(msgspec.Struct):
    first: Annotated[int, msgspec.Meta(ge=1)] = msgspec.field(default=1, name="from")


def for_api(request: HttpRequest, total: int) -> tuple[int, str | None]:
    """The first row that is asked for, and the address of the next page, if there is one."""
    first, onward = read_query(request, Paging).first, request.GET.copy()
    onward["from"] = str(first + PAGE)
    return first, f"{request.path}?{onward.urlencode()}" if first + PAGE <= total else None


def for_page(request: HttpRequest, total: int) -> dict[str, Any]:
    """The `first` row of this page, and of the `previous` and `following` ones. Past the end, it is the last page."""
    if (first := read_query(request, Paging).first) > total:
        first = max(1, total - (total - 1) % PAGE)
    return {
        "first": first,
        "previous": max(1, first - PAGE) if first > 1 else None,
        "following": first + PAGE if first + PAGE <= total else None,
    }
