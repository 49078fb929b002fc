"""The casual page. It is the same for every player: the game is on the device."""

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import get_language
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from game.cards import SUIT_COUNTS, SUITS
from game.coach import Grade
from spiderhub.play.modules import modules_of


def page(request: HttpRequest | None = None) -> str:
    """With no request it holds no token, and so no language switch."""
    context = {
        "casual": True,
        "config": {"worker": reverse("site:service_worker") if request else None},
        "modules": modules_of("js/casual/main.js"),
        "grades": [grade.value for grade in Grade],
        "packs": [(count, SUITS[:count]) for count in SUIT_COUNTS],
        "after_language_switch": request.path if request else reverse("casual:play"),
        "LANGUAGE_CODE": get_language(),
    }
    return render_to_string("casual/play.html", context, request)


@require_safe
@cache_control(private=True, no_cache=True)
def play(request: HttpRequest) -> HttpResponse:
    return HttpResponse(page(request))
