"""The pages that search engines should list, each at its address in every language."""

from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.sitemaps import Sitemap
from django.urls import reverse

from spiderhub.casual.views import SUIT_PAGES
from spiderhub.core.links import in_language
from spiderhub.site.guide.chapters import CHAPTERS

INDEXED_PAGES = [
    "site:home",
    *SUIT_PAGES.values(),
    "learn:tutorial",
    *(chapter.route for chapter in CHAPTERS),
    "leaderboards:period",
    "matches:ratings",
    "site:calendar",
    "site:privacy",
]
"""By the names of their routes. Each is in the sitemap, and has `canonical` and `hreflang` links."""


class PagesSitemap(Sitemap):  # type: ignore[type-arg]
    i18n = alternates = x_default = True

    def items(self) -> list[str]:
        return INDEXED_PAGES

    def location(self, item: str) -> str:
        return in_language(reverse(item))

    def get_protocol(self, protocol: str | None = None) -> str:
        return urlsplit(settings.PUBLIC_URL).scheme or super().get_protocol(protocol)

    def get_domain(self, site: Any = None) -> str:
        return urlsplit(settings.PUBLIC_URL).netloc or super().get_domain(site)
