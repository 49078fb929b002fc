"""The content security policy of every response that has none of its own."""

from collections.abc import Callable

from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse

from spiderhub.core import links

_POLICY = "default-src 'self'; base-uri 'none'; object-src 'none'; form-action 'self'; frame-ancestors 'none'"


def content_security_middleware(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.setdefault("Content-Security-Policy", f"{_POLICY}; connect-src {_connections(request)}")
        return response

    return middleware


def _connections(request: HttpRequest) -> str:
    """Early Safari 15 does not count the origin of our sockets as 'self'."""
    try:
        return "'self' " + links.absolute(request, "/").rstrip("/").replace("http", "ws", 1)
    except DisallowedHost:
        return "'self'"
