"""The operator's notices. Each server keeps them in memory, so that they cost a page no query."""

from django.utils import timezone

from spiderhub.realtime.pubsub import pubsub
from spiderhub.site.models import Notice

TOPIC = "notices"

_posted: list[Notice] = []


def current(language: str) -> Notice | None:
    """The newest in this language, or else the newest for everyone."""
    showing = [notice for notice in _posted if not notice.until or notice.until > timezone.now()]
    return next((notice for wanted in (language, "") for notice in showing if notice.language == wanted), None)


def reload() -> None:
    """Each server announces a change as it learns of it, so a page's last fetch comes after they all know."""
    before = _terms()
    _posted[:] = Notice.objects.exclude(until__lte=timezone.now()).order_by("-pk")
    if _terms() != before:
        pubsub.publish_on_commit(TOPIC)


def _terms() -> list[tuple[object, ...]]:
    return [(notice.text, notice.language, notice.until) for notice in _posted]
