"""The site's logo: the operator's, if the data folder held one when it was first asked for, or else our own."""

from functools import cache
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

import imagesize
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.http import require_safe

from spiderhub.core.errors import Refused

_TYPES = {"svg": "image/svg+xml", "png": "image/png"}
_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; form-action 'none'; frame-ancestors 'none'"


class Logo(NamedTuple):
    suffix: str
    content: bytes
    version: str

    @property
    def address(self) -> str:
        return reverse("site:logo", args=[self.version, self.suffix])


@cache
def _logos_in(folder: Path) -> dict[str, Logo]:
    """In any case of letters. An empty file, as a failed copy leaves, would be a broken picture on every page."""
    found = {
        path.name.lower(): path for path in folder.glob("[Ll][Oo][Gg][Oo].*") if path.is_file() and path.stat().st_size
    }
    contents = {suffix: found[name].read_bytes() for suffix in _TYPES if (name := f"logo.{suffix}") in found}
    return {suffix: Logo(suffix, content, sha256(content).hexdigest()[:10]) for suffix, content in contents.items()}


def own() -> dict[str, Logo]:
    """The operator's, by suffix, the one for pages first."""
    return _logos_in(settings.DATA)


def for_pages() -> str:
    return next((logo.address for logo in own().values()), None) or static("images/logo.svg")


def as_bitmap() -> str:
    """For home screens, which take no SVG."""
    return own()["png"].address if "png" in own() else static("images/icon-192.png")


def for_previews() -> str:
    """For a link in a chat. Our own picture spells out our own name."""
    is_ours = settings.SITE_NAME == settings.DEFAULT_SITE_NAME and not own()
    return static("images/preview.png") if is_ours else as_bitmap()


def for_manifest() -> list[dict[str, str]]:
    return [{"src": logo.address, "sizes": _size(logo), "type": _TYPES[logo.suffix]} for logo in own().values()] or [
        {"src": static(f"images/icon-{size}.png"), "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]


def _size(logo: Logo) -> str:
    width, height = imagesize.get(BytesIO(logo.content))
    return f"{width}x{height}" if logo.suffix == "png" and width > 0 else "any"


@require_safe
def serve(request: HttpRequest, version: str, suffix: str) -> HttpResponse:
    """A drawing program's SVG has styles of its own. It may run no script."""
    if not (logo := own().get(suffix)):
        raise Refused("not_found")
    kept = "max-age=31536000, immutable" if version == logo.version else "no-cache"
    headers = {"Cache-Control": kept, "Content-Security-Policy": _POLICY}
    return HttpResponse(logo.content, content_type=_TYPES[suffix], headers=headers)
