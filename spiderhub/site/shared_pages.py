"""Pages that are the same for everyone in a rush, rendered once in each process."""

import re
from collections.abc import Callable, Hashable
from hashlib import sha256

from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.utils import translation

_TOKEN = re.compile(rb'(?<=name="csrfmiddlewaretoken" value=")\w+')
_TOKEN_MARK, _ID_MARK = b"\0token", b"\0id"


def shared(
    request: HttpRequest, render: Callable[[], HttpResponse], *, key: Hashable, seconds: int, own_id: str = ""
) -> HttpResponse:
    """`render()`, or what it gave for this `key` and language in the last `seconds`.

    The page may differ between people only by their CSRF token and by `own_id`, which are put in for each.
    """
    if request.GET or "messages" in request.COOKIES:
        return render()
    address = request.build_absolute_uri().replace(own_id, "")
    name = sha256(repr((address, translation.get_language(), key)).encode()).hexdigest()
    if (page := cache.get(name)) is not None:
        return HttpResponse(page.replace(_TOKEN_MARK, get_token(request).encode()).replace(_ID_MARK, own_id.encode()))
    response = render()
    if response.status_code == 200:
        page = _TOKEN.sub(lambda found: _TOKEN_MARK, response.content)
        cache.set(name, page.replace(own_id.encode(), _ID_MARK) if own_id else page, seconds)
    return response
