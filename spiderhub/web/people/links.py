"""A link to hand to someone, as people/link.html shows it."""

from typing import NamedTuple

import segno
from django.http import HttpRequest
from django.utils.safestring import SafeString

from spiderhub.web.identity import absolute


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
