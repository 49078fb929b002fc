"""How workers share a queue of slow jobs in the database, when a job is too long to hold a row's lock for."""

from datetime import timedelta
from typing import Any, TypeVar

from django.db.models import Model, Q, QuerySet
from django.utils import timezone

M = TypeVar("M", bound=Model)


def free(lasts: timedelta) -> Q:
    """Rows whose `claimed_at` is null, or so old that the worker which took them must have died."""
    return Q(claimed_at=None) | Q(claimed_at__lte=timezone.now() - lasts)


def take(queue: QuerySet[M], lasts: timedelta, **changes: Any) -> M | None:
    """Lease the first free row, and give it as it was before `changes`. No two workers get the same one."""
    while row := queue.filter(free(lasts)).first():
        unchanged = queue.model._default_manager.filter(pk=row.pk, claimed_at=row.claimed_at)  # type: ignore[attr-defined]
        if unchanged.update(claimed_at=timezone.now(), **changes):
            return row
    return None
