"""Links to hand to someone, and reading one that comes back pasted."""

import re
from typing import NamedTuple

import segno
from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from spiderhub.core.ids import ID_LENGTH
from spiderhub.core.text import fold, visible

_KEY = rf"[a-z0-9]{{6,{ID_LENGTH}}}"
"""An id that was cut short still makes a link, so it is not found, rather than read as other text."""


class Link(NamedTuple):
    url: str

    def qr_code(self) -> SafeString:
        """Dark on white in either theme, since many cameras cannot read the reverse."""
        try:
            code = segno.make_qr(self.url, error="m")
        except segno.DataOverflowError:
            return SafeString()
        return SafeString(code.svg_inline(dark="#14292c", light="#fff", omitsize=True, svgclass=None, lineclass=None))


def link_to(request: HttpRequest, path: str) -> Link:
    return Link(shareable(request, path))


def shareable(request: HttpRequest, path: str) -> str:
    """The full address of a page that a player sends to others, in the sender's language."""
    return absolute(request, in_language(path))


def in_language(path: str, language: str | None = None) -> str:
    """A page's address in `language`, or in the active one. site/languages.py serves it."""
    return f"/{language or get_language()}{path}"


def absolute(request: HttpRequest, path: str) -> str:
    return f"{settings.PUBLIC_URL}{path}" if settings.PUBLIC_URL else request.build_absolute_uri(path)


class Pasted(NamedTuple):
    route: str
    key: str


def find_link(text: str, *routes: str) -> Pasted | None:
    """The first link in `text` to one of these named routes, each of which takes one id, or to a page below it.

    It may be in capitals, or within a sentence. Any host will do, since a site has several addresses.
    """
    by_start = {reverse(route, args=["KEY"]).partition("KEY")[0]: route for route in routes}
    found = re.search(f"({'|'.join(map(re.escape, by_start))})({_KEY})", fold(visible(text)))
    return Pasted(by_start[found[1]], found[2]) if found else None


def socket_path(name: str, argument: str) -> str:
    """The path of a socket in spiderhub/routing.py."""
    return reverse(name, "spiderhub.routing", [argument])
