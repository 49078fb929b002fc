"""Notices a proxy that SPIDERHUB_PROXIES does not list. Behind one, all players seem to share its address.

The log names it at most once an hour. For the next day, so do the admin and `check`, in any process with the same data
folder. A public address is never named, since anyone can send X-Forwarded-For.
"""

import ipaddress
import logging
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core import checks
from django.http import HttpRequest, HttpResponse

from spiderhub.server.proxies import is_trusted

logger = logging.getLogger(__name__)

REMINDER_SECONDS = 3600
REMEMBERED_SECONDS = 24 * 3600

_ADVICE = (
    "Until it is listed, all players share one address's rate limits, and every match between people is unrated."
    " The proxy must also set X-Forwarded-For."
)


def middleware(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    quiet_until = 0.0

    def notice(request: HttpRequest) -> HttpResponse:
        nonlocal quiet_until
        if time.monotonic() >= quiet_until and (address := _proxy_of(request)):
            quiet_until = time.monotonic() + REMINDER_SECONDS
            logger.warning(_describe(address))
            with suppress(OSError):
                _note().write_text(address)
        return get_response(request)

    return notice


def warning() -> str:
    """Empty unless a proxy has been seen within a day, and is still not listed."""
    with suppress(OSError, ValueError):
        address = str(ipaddress.ip_address(_note().read_text()))
        if time.time() - _note().stat().st_mtime < REMEMBERED_SECONDS and not is_trusted(address):
            return _describe(address)
    if settings.PUBLIC_URL.startswith("https:") and not settings.TRUSTED_PROXIES:
        return f"An https site has a proxy in front, but SPIDERHUB_PROXIES lists none. {_ADVICE}"
    return ""


def check(**options: Any) -> list[checks.CheckMessage]:
    return [checks.Warning(text, id="operations.W001")] if (text := warning()) else []


def _proxy_of(request: HttpRequest) -> str:
    """The private address that passed on someone else's request, if it was taken for the client's own."""
    meta = request.META
    claimed = meta.get("HTTP_X_FORWARDED_FOR") or meta.get("HTTP_X_REAL_IP") or meta.get("HTTP_FORWARDED")
    taken = meta.get("REMOTE_ADDR", "")
    if not claimed or claimed.partition(",")[0].strip() == taken or is_trusted(taken):
        return ""
    try:
        address = ipaddress.ip_address(taken)
    except ValueError:
        return ""
    # Anyone can send these headers, and the operator must not be told to trust a stranger.
    return "" if address.is_global else str(address)


def _describe(address: str) -> str:
    return f"{address} forwards requests for others. If it is your proxy, add it to SPIDERHUB_PROXIES. {_ADVICE}"


def _note() -> Path:
    """A file, since `check` runs with no database."""
    return Path(settings.DATA, "unlisted-proxy")
