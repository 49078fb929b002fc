"""Lays a picture out as SVG, has it drawn, and keeps the PNG."""

from base64 import b64encode
from concurrent.futures import Future
from functools import partial

from django.conf import settings
from django.core.cache import caches
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from game.table import RUNS_TO_WIN
from spiderhub.core import askers, limits, process_pools, waiting
from spiderhub.pictures import raster
from spiderhub.pictures.subjects import Picture
from spiderhub.pictures.typesetting import Box, Run, fit, legible
from spiderhub.shares import table
from spiderhub.site import logo

WIDTH, HEIGHT = 1200, 630
PATIENCE_SECONDS = 10
"""A chat app waits no longer."""

_IMAGES = settings.FRONTEND / "static" / "images"
_PANEL_ON_TABLE = 68
"""In the table's units. The panel would hide a card that begins below this."""
_TITLE = Box(70, 184, 1060, 136, largest=92, smallest=34)
_HEADLINE = Box(70, 322, 1060, 110, largest=84, smallest=40)
_DETAILS = Box(70, 442, 1060, 64, largest=46, smallest=28)
_LOGO_AND_GAP = 84
_SITE = Box(70 + _LOGO_AND_GAP, 548, 1060 - _LOGO_AND_GAP, 70, largest=44, smallest=28)


def png_of(picture: Picture) -> bytes:
    """Only one that has to be drawn counts against the asker's limit."""
    kept: bytes | None = caches["pictures"].get(picture.version)
    return kept or waiting.result(waiting.started(picture.version, partial(_queue, picture)), PATIENCE_SECONDS)


def _queue(picture: Picture) -> Future[bytes]:
    limits.PICTURES.check()
    limits.PICTURES.count()
    return process_pools.PICTURE_QUEUE.submit(askers.current(), partial(_draw, picture.version, svg_of(picture)))


def _draw(version: str, svg: str) -> bytes:
    """The queue gives one turn at a time, so of many who ask at once, only the first draws."""
    png = caches["pictures"].get_or_set(version, partial(process_pools.REQUESTS.run, raster.to_png, svg))
    assert isinstance(png, bytes)
    return png


def svg_of(picture: Picture) -> str:
    game = _("Spider Solitaire")
    site = _written([f"{settings.SITE_NAME} · {game}", game], _SITE)
    context = {
        "width": WIDTH,
        "height": HEIGHT,
        "symbols": SafeString((_IMAGES / "icons.svg").read_text()),
        "cards": [card for card in table.cards(picture.suits) if card.y < _PANEL_ON_TABLE],
        "texts": {
            "title": _written(picture.title, _TITLE),
            "headline": _written(picture.headline, _HEADLINE),
            "details": _written([" · ".join(picture.details)], _DETAILS),
            "site": site,
        },
        "runs": [] if picture.runs is None else [(at * 56, at < picture.runs) for at in range(RUNS_TO_WIN)],
        "logo": _embedded_logo(),
        "logo_x": site[0].x - _LOGO_AND_GAP,
    }
    return render_to_string("pictures/picture.svg", context)


def _written(wordings: list[str], box: Box) -> list[Run]:
    return fit(next(filter(None, map(legible, wordings)), ""), box)


def _embedded_logo() -> str:
    """The operator's PNG is preferred, since their SVG may need a font."""
    own = logo.own()
    if "png" in own:
        return f"data:image/png;base64,{b64encode(own['png'].content).decode()}"
    svg = own["svg"].content if own else (_IMAGES / "logo.svg").read_bytes()
    return f"data:image/svg+xml;base64,{b64encode(svg).decode()}"
