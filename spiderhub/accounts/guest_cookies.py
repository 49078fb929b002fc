"""A second copy of a guest's session key, in a cookie that nothing else will touch.

Cookies ignore ports, and Django drops or replaces a `sessionid` that its database does not know. So any other Django
site on the host would cost a guest their only key, as would this one on an empty database. Each copy is named for its
own session, and is left alone by a site that does not know it. It is dead once its session is, so it needs no table.
"""

import re
from collections.abc import Mapping
from hashlib import sha256
from typing import NamedTuple

from django.conf import settings
from django.http import HttpResponseBase

MOST = 8
"""A browser that has been a guest of more sites or databases on one host loses the oldest."""

_PREFIX = "spiderhub_guest_"
_VALUE = re.compile(r"([a-z0-9]{32})\.([0-9]{1,9})")


class GuestCookie(NamedTuple):
    session_key: str
    version: int
    """The guest's `sign_in_version` when it was set."""

    @property
    def name(self) -> str:
        return _PREFIX + sha256(self.session_key.encode()).hexdigest()[:8]


def read(cookies: Mapping[str, str]) -> list[GuestCookie]:
    """Newest first. Browsers send the oldest first."""
    return _all(cookies)[:MOST]


def _all(cookies: Mapping[str, str]) -> list[GuestCookie]:
    values = (_VALUE.fullmatch(value) for name, value in cookies.items() if name.startswith(_PREFIX))
    return [GuestCookie(value[1], int(value[2])) for value in values if value][::-1]


def write(response: HttpResponseBase, cookie: GuestCookie, cookies: Mapping[str, str]) -> None:
    """`cookies` are those that the browser has already."""
    for other in [each for each in _all(cookies) if each.name != cookie.name][MOST - 1 :]:
        delete(response, other)
    response.set_cookie(
        cookie.name,
        f"{cookie.session_key}.{cookie.version}",
        max_age=settings.SESSION_COOKIE_AGE,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def delete(response: HttpResponseBase, cookie: GuestCookie) -> None:
    response.delete_cookie(cookie.name, samesite="Lax")
