"""The casual table's pages. They are the same for every player: the game is on the device."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import get_language
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from game.cards import SUIT_COUNTS, SUITS
from game.coach import Grade
from spiderhub.play.modules import modules_of

SUIT_PAGES = {1: "casual:one_suit", 2: "casual:two_suits", 4: "casual:four_suits"}


def _context(request: HttpRequest | None) -> dict[str, Any]:
    return {
        "casual": True,
        "config": {"worker": reverse("site:service_worker") if request else None},
        "modules": modules_of("js/casual/main.js"),
        "grades": [grade.value for grade in Grade],
        "packs": [(count, SUITS[:count]) for count in SUIT_COUNTS],
        "after_language_switch": request.path if request else reverse("casual:play"),
        "LANGUAGE_CODE": get_language(),
    }


def page(request: HttpRequest | None = None) -> str:
    """With no request it holds no token, and so no language switch."""
    return render_to_string("casual/play.html", _context(request), request)


@require_safe
@cache_control(private=True, no_cache=True)
def play(request: HttpRequest) -> HttpResponse:
    return HttpResponse(page(request))


@require_safe
@cache_control(private=True, no_cache=True)
def suit_page(request: HttpRequest, suits: int) -> HttpResponse:
    """The table, above a guide to one suit count."""
    context = _context(request) | {"page_suits": suits, "suit_pages": SUIT_PAGES}
    return render(request, f"casual/guide/suits_{suits}.html", context)
