"""Small files for browsers and crawlers."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.http import require_safe

from spiderhub.site import catalogs
from spiderhub.site.guide.chapters import CHAPTERS
from spiderhub.site.languages import CODES


@require_safe
def catalog(request: HttpRequest, language: str, area: str, version: str) -> HttpResponse:
    if area not in catalogs.AREAS:
        raise Http404
    response = HttpResponse(catalogs.script(area, language), content_type="text/javascript; charset=utf-8")
    # During an upgrade, a worker may be asked for another release's catalog, and must not pass its own off as that.
    current = version == catalogs.version(area, language)
    response["Cache-Control"] = "public, max-age=31536000, immutable" if current else "no-store"
    return response


@require_safe
def favicon(request: HttpRequest) -> HttpResponse:
    return redirect(static("images/icon-192.png"))


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    return render(request, "site/robots.txt", content_type="text/plain; charset=utf-8")


@require_safe
def sitemap(request: HttpRequest) -> HttpResponse:
    paths = [
        *map(reverse, ("site:home", "leaderboards:period", "site:calendar")),
        *(chapter.path(code) for chapter in CHAPTERS for code in CODES),
    ]
    return render(request, "site/sitemap.xml", {"paths": paths}, content_type="application/xml")
