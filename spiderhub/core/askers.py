"""The address and player that work is charged to. Rate limits and queues read it here, so views need not pass it."""

import ipaddress
from collections.abc import Callable
from contextvars import ContextVar
from functools import lru_cache
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse


class Asker(NamedTuple):
    """The visitors at an address, whose `player` is None, count as one."""

    address: str
    player: int | str | None = None


SERVER = Asker("")
"""For jobs and commands."""

_request: ContextVar[HttpRequest | None] = ContextVar("asking", default=None)


def current() -> Asker:
    request = _request.get()
    return Asker(network_of(request.META.get("REMOTE_ADDR", "")), request.user.pk) if request else SERVER


def middleware(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    def remember(request: HttpRequest) -> HttpResponse:
        token = _request.set(request)
        try:
            return get_response(request)
        finally:
            _request.reset(token)

    return remember


@lru_cache(maxsize=1024)
def network_of(address: str) -> str:
    """What an address is limited as. One IPv6 customer has a whole /64."""
    try:
        parsed = ipaddress.ip_address(address)
    except ValueError:
        return address
    if isinstance(parsed, ipaddress.IPv6Address):
        return str(parsed.ipv4_mapped or ipaddress.ip_network((int(parsed), 64), strict=False))
    return address
