"""Links that picked up the end of a sentence, or were typed in capitals, still reach their page."""

import re
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import is_valid_path
from django.utils.encoding import escape_uri_path
from django.utils.http import urlencode

from spiderhub.site.languages import split_language

_LONGEST = 300
"""No link of ours is longer, and the search for its tail takes quadratic time."""

# A token may end in "-" or "_", so those are punctuation only after a slash.
_TAIL = re.compile(r"(/[\W_]*|[^\w-]+)\Z")


def pasted_links_middleware(respond: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """Acts only once the address as given has failed, so it never changes one that works."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = respond(request)
        correct = {400: _corrected_query, 404: _corrected_path}.get(response.status_code)
        if not correct or request.method not in ("GET", "HEAD") or request.path.startswith("/api/"):
            return response
        address = correct(request) if len(request.get_full_path()) <= _LONGEST else None
        return HttpResponseRedirect(address) if address else response

    return middleware


def _exists(path: str) -> bool:
    return bool(is_valid_path(split_language(path)[1]))


def _corrected_path(request: HttpRequest) -> str | None:
    bare = _TAIL.sub("", request.path)
    # Capitals are tried first, since some tokens have them. If that fails too, it comes back here.
    for stem in (bare, bare.lower()):
        path = next(filter(_exists, (f"{stem}/", stem)), None)
        if path and path != request.path:
            return escape_uri_path(path) + (f"?{request.GET.urlencode()}" if request.GET else "")
    return None


def _corrected_query(request: HttpRequest) -> str | None:
    given = request.GET.dict()
    meant = {name: _TAIL.sub("", value).lower() or value for name, value in given.items()}
    if meant == given or not _exists(request.path):
        return None
    return f"{escape_uri_path(request.path)}?{urlencode(meant)}"
