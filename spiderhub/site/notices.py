"""The operator's notices. Each server keeps them in memory, so that they cost a page no query."""

from django.utils import timezone

from spiderhub.site.models import Notice

_posted: list[Notice] = []


def current(language: str) -> Notice | None:
    """The newest in this language, or else the newest for everyone."""
    showing = [notice for notice in _posted if not notice.until or notice.until > timezone.now()]
    return next((notice for wanted in (language, "") for notice in showing if notice.language == wanted), None)


def reload() -> None:
    _posted[:] = Notice.objects.exclude(until__lte=timezone.now()).order_by("-pk")
