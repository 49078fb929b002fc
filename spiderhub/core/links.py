"""A link to hand to someone, as site/link.html shows it."""

from typing import NamedTuple

import segno
from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse
from django.utils.safestring import SafeString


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
    return Link(absolute(request, path))


def absolute(request: HttpRequest, path: str) -> str:
    """A link to share."""
    return f"{settings.PUBLIC_URL}{path}" if settings.PUBLIC_URL else request.build_absolute_uri(path)


def socket_path(name: str, argument: str) -> str:
    """The path of a socket in spiderhub/routing.py."""
    return reverse(name, "spiderhub.routing", [argument])
