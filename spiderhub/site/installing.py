"""What a browser needs to install the site: a manifest, a service worker and the page that it shows offline."""

import json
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

from spiderhub.site import catalogs
from spiderhub.site.languages import CODES, active_language, in_named_language

_WORKER = (settings.FRONTEND / "static/js/site/service-worker.js").read_text(encoding="utf-8")
_OFFLINE_FILES = (
    "css/site/base.css",
    "css/site/notice.css",
    "images/icons.svg",
    "images/jaali.svg",
    "images/logo.svg",
    "js/shared/api.js",
    "js/shared/i18n.js",
    "js/site/offline.js",
    "js/site/old-browser.js",
    "js/site/shell.js",
    "js/site/theme.js",
)
_FONTS = {"hi": ("fonts/noto-sans-devanagari-400.woff2", "fonts/noto-sans-devanagari-600.woff2")}


@require_safe
@cache_control(max_age=3600)
@in_named_language
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {"src": static(f"images/icon-{size}.png"), "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    described = {
        "id": "/",
        "name": f"SpiderHub: {_('Spider Solitaire')}",
        "short_name": "SpiderHub",
        "description": _("Same cards for everyone. Every deal can be won. No ads, no tracking."),
        "lang": active_language(),
        "start_url": "/",
        "scope": "/",
        "display": "standalone",
        "background_color": "#09454d",
        "theme_color": "#09454d",
        "categories": ["games"],
        "icons": icons,
    }
    return JsonResponse(described, content_type="application/manifest+json")


def _offline_page() -> str:
    # Drawn with no request: the browser keeps this page, so it must name no player and hold no token.
    return render_to_string("site/offline.html")


@require_safe
@in_named_language
def offline(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_offline_page())


@cache
def _worker_script() -> str:
    files, content = {}, sha256()
    for language in CODES:
        needed = [*map(static, _OFFLINE_FILES + _FONTS.get(language, ())), catalogs.address(language)]
        files[language] = [path for path in needed if path]
        with translation.override(language):
            content.update(_offline_page().encode())
    kept = {"cache": f"offline-{content.hexdigest()[:10]}", "page": reverse("site:offline"), "files": files}
    return f"self.offline = {json.dumps(kept)};\n{_WORKER}"


@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest, language: str | None = None) -> HttpResponse:
    """The same script for every language, so that a change of language installs nothing."""
    return HttpResponse(_worker_script(), content_type="text/javascript; charset=utf-8")
