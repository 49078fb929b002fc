"""Small pages, and files for browsers and crawlers."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from game.cards import SUIT_COUNTS
from spiderhub.site import logo
from spiderhub.site.languages import CODES


@require_safe
@never_cache
def seeds(request: HttpRequest) -> HttpResponse:
    return render(request, "site/seeds.html", {"suit_counts": SUIT_COUNTS})


@require_safe
@never_cache
def privacy(request: HttpRequest) -> HttpResponse:
    return render(request, "site/privacy.html", {"backups": settings.BACKUPS_KEPT})


@require_safe
def favicon(request: HttpRequest) -> HttpResponse:
    return redirect(logo.as_bitmap())


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    prefixes = ["", *(f"/{code}" for code in CODES)]
    return render(request, "site/robots.txt", {"prefixes": prefixes}, content_type="text/plain; charset=utf-8")
