from urllib.parse import quote

from django.conf import settings
from django.contrib.staticfiles.storage import StaticFilesStorage


class PlainUrls(StaticFilesStorage):
    """A page names dozens of static files, and Django's `urljoin` for each would be a tenth of its cost."""

    def url(self, name: str | None) -> str:
        return f"{settings.STATIC_URL}{quote(name or '')}"
