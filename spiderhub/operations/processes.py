"""Which servers and workers are running on PostgreSQL. Each renews a row, since a pooler keeps a session's locks."""

import os
import socket
import time
import uuid
from datetime import datetime, timedelta

from django.conf import settings
from django.core.management.base import CommandError
from django.db import transaction
from django.db.models import QuerySet
from django.db.models.functions import Now

from spiderhub.operations.models import Process, SiteSettings

RENEWAL_SECONDS = 2
LAPSE = timedelta(seconds=7)
_POLL_SECONDS = 0.2

_ID = uuid.uuid4()


def join() -> None:
    """Two processes may run together only if both have Redis."""
    rivals = Process.objects.filter(has_redis=False) if settings.REDIS_URL else Process.objects.all()
    while not (alive := first_alive(rivals)):
        with transaction.atomic():
            # Of two that start together, the second must see the first.
            SiteSettings.objects.select_for_update().get()
            Process.objects.filter(seen_at__lt=Now() - LAPSE).delete()
            if not rivals.exists():
                renew()
                return
    raise CommandError(
        f"Another SpiderHub ({alive}) is using this database, and without Redis they would not hear of each other's"
        " games. Stop it first, or give every process the same REDIS_URL."
    )


def first_alive(processes: QuerySet[Process]) -> Process | None:
    """One that is seen to renew its row. It waits for the rows of those that were killed to lapse."""
    first_seen: dict[uuid.UUID, datetime] = {}
    while recent := list(processes.filter(seen_at__gte=Now() - LAPSE)):
        for process in recent:
            if first_seen.setdefault(process.pk, process.seen_at) != process.seen_at:
                return process
        time.sleep(_POLL_SECONDS)
    return None


def renew() -> None:
    if not Process.objects.filter(pk=_ID).update(seen_at=Now()):
        name = f"process {os.getpid()} on {socket.gethostname()}"
        Process.objects.create(pk=_ID, name=name, has_redis=bool(settings.REDIS_URL), seen_at=Now())


def leave() -> None:
    Process.objects.filter(pk=_ID).delete()
