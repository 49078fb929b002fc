"""Leases on rows, by which processes share queued work that is too slow to hold a row's lock for."""

from datetime import timedelta
from typing import Any, TypeVar

from django.db.models import Model, Q, QuerySet
from django.utils import timezone

M = TypeVar("M", bound=Model)


def free(lasts: timedelta) -> Q:
    """Rows whose `claimed_at` is null, or so old that the process which took them must have died."""
    return Q(claimed_at=None) | Q(claimed_at__lte=timezone.now() - lasts)


def take(queue: QuerySet[M], lasts: timedelta, **changes: Any) -> M | None:
    """Lease the first free row, and give it as it was before `changes`. No two callers get the same one."""
    while row := queue.filter(free(lasts)).first():
        unchanged = queue.model._default_manager.filter(pk=row.pk, claimed_at=row.claimed_at)  # type: ignore[attr-defined]
        if unchanged.update(claimed_at=timezone.now(), **changes):
            return row
    return None
