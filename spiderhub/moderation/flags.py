"""Raising flags."""

from collections.abc import Sequence

from django.db import transaction

from spiderhub.core import locks
from spiderhub.moderation.models import Flag


def raise_flags(flags: Sequence[Flag]) -> None:
    """One that has been raised before is passed over, and so is a game that has been deleted meanwhile."""
    if flags:
        with transaction.atomic():
            existing = locks.games({flag.game_id for flag in flags})
            Flag.objects.bulk_create([flag for flag in flags if flag.game_id in existing], ignore_conflicts=True)
