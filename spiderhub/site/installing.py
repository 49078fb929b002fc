"""What a browser needs to install the site: a manifest, a service worker and the pages that it keeps."""

import json
import re
from functools import cache
from hashlib import sha256

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from spiderhub.casual import views as casual
from spiderhub.learn import views as learn
from spiderhub.play.modules import modules_of
from spiderhub.site import catalogs, logo
from spiderhub.site.languages import CODES, active_language, in_named_language

_WORKER = "".join(
    (settings.FRONTEND / f"static/js/{app}/service-worker.js").read_text(encoding="utf-8")
    for app in ("site", "reminders")
)
_DRAWN_WITH = ("css/play/*.css", "images/*.svg", "fonts/language-names.woff2")
_TABLES = ("casual:play", "learn:tutorial")
_FONTS = {"hi": ("fonts/noto-sans-devanagari-400.woff2", "fonts/noto-sans-devanagari-600.woff2")}


@require_safe
@cache_control(max_age=3600)
@in_named_language
def manifest(request: HttpRequest) -> HttpResponse:
    described = {
        "id": "/",
        "name": f"{settings.SITE_NAME}: {_('Spider Solitaire')}",
        "short_name": settings.SITE_NAME,
        "description": _("Same cards for everyone. Every deal can be won. No ads, no tracking."),
        "lang": active_language(),
        "start_url": "/",
        "scope": "/",
        "display": "standalone",
        "background_color": "#09454d",
        "theme_color": "#09454d",
        "categories": ["games"],
        "icons": logo.for_manifest(),
        "shortcuts": [
            {"name": _("Play now"), "url": reverse("casual:play")},
            {"name": _("Calendar"), "url": reverse("site:calendar")},
            {"name": _("Your statistics"), "url": reverse("site:profile")},
        ],
    }
    return JsonResponse(described, content_type="application/manifest+json")


def _offline_page() -> str:
    # Drawn with no request: the browser keeps this page, so it must name no player and hold no token.
    return render_to_string("site/offline.html")


@require_safe
def offline(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_offline_page())


@require_safe
def offline_play(request: HttpRequest) -> HttpResponse:
    return HttpResponse(casual.page())


@require_safe
def offline_tutorial(request: HttpRequest) -> HttpResponse:
    return HttpResponse(learn.page())


def _files_for(pages: str, language: str) -> list[str]:
    """What the pages name, every script that those may load, and what styles and the table's settings may ask for."""
    folder = settings.FRONTEND / "static"
    named = re.findall(rf'{settings.STATIC_URL}([\w/.-]+\.(?:js|css))"', pages)
    scripts = [module for name in named if name.endswith(".js") for module in modules_of(name, lazy=True)]
    drawn = [path.relative_to(folder).as_posix() for pattern in _DRAWN_WITH for path in folder.glob(pattern)]
    files = [*map(static, sorted({*named, *scripts, *drawn, *_FONTS.get(language, ())})), catalogs.address(language)]
    return [path for path in dict.fromkeys([*files, logo.for_pages()]) if path]


@cache
def _worker_script() -> str:
    files, content = {}, sha256()
    for language in CODES:
        with translation.override(language):
            pages = _offline_page() + casual.page() + learn.page()
        files[language] = _files_for(pages, language)
        content.update(pages.encode())
    kept = {
        "cache": f"offline-{content.hexdigest()[:10]}",
        "page": reverse("site:offline"),
        "tables": {path: reverse("site:offline") + path[1:] for path in map(reverse, _TABLES)},
        "play": reverse("casual:play"),
        "static": settings.STATIC_URL,
        "files": files,
    }
    return f"self.offline = {json.dumps(kept)};\nself.icon = {json.dumps(logo.as_bitmap())};\n{_WORKER}"


@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """The same script for every language, so that a change of language installs nothing."""
    return HttpResponse(_worker_script(), content_type="text/javascript; charset=utf-8")
