"""Django's JavaScript catalog, at an address that names its language and content, so that browsers keep it for ever."""

from functools import cache
from hashlib import sha256

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import translation
from django.views.decorators.http import require_safe
from django.views.i18n import JavaScriptCatalog


@cache
def _script(language: str) -> bytes:
    with translation.override(language):
        # LOCALE_PATHS is always read. Naming a package leaves out the admin's strings.
        return JavaScriptCatalog(packages=["spiderhub.site"]).get(HttpRequest()).content


@cache
def _version(language: str) -> str:
    return sha256(_script(language)).hexdigest()[:10]


def address(language: str) -> str | None:
    """None for the language that the scripts are written in."""
    if language == settings.LANGUAGE_CODE:
        return None
    return reverse("site:catalog", args=[language, _version(language)])


@require_safe
def catalog(request: HttpRequest, language: str, version: str) -> HttpResponse:
    response = HttpResponse(_script(language), content_type="text/javascript; charset=utf-8")
    # During an upgrade, a server may be asked for another release's catalog, and must not pass its own off as that.
    current = version == _version(language)
    response["Cache-Control"] = "public, max-age=31536000, immutable" if current else "no-store"
    return response
