"""Taking a backup: when the operator asks, once a day, and before a migration."""

import errno
import logging
import os
import shutil
import sqlite3
from datetime import timedelta
from pathlib import Path
from typing import BinaryIO

from django.conf import settings
from django.core.management.base import CommandError
from django.db import connection
from django.utils import timezone

from spiderhub.accounts.models import Player
from spiderhub.core.files import exclusive
from spiderhub.operations.backups import files, postgresql, sqlite

logger = logging.getLogger(__name__)

UPGRADE_COPY_LASTS = timedelta(days=30)


def write_file(target: Path) -> None:
    """Only an earlier backup is ever replaced."""
    target = target.resolve()
    if connection.vendor == "sqlite" and sqlite.is_part_of_live(target):
        raise CommandError(f"{target} is part of the live database. Choose another name.")
    if target.exists() and not _is_replaceable(target):
        raise CommandError(f"{target} exists, and is not a SpiderHub backup. Choose another name.")
    with files.replacing(target) as path:
        if connection.vendor == "sqlite":
            sqlite.write(path)
        else:
            with path.open("wb") as file:
                postgresql.write(file)


def write_stream(stream: BinaryIO) -> None:
    sqlite.write_stream(stream) if connection.vendor == "sqlite" else postgresql.write(stream)


def _is_replaceable(path: Path) -> bool:
    return path.is_file() and (not path.stat().st_size or sqlite.is_backup(path) or postgresql.is_backup(path))


def daily() -> None:
    """A job. An old copy goes only once a newer one is whole, and an empty site takes the place of none."""
    if not (settings.BACKUPS_KEPT and Player.objects.filter(house_level=None).exists()):
        return
    # Through a small pooler, the copy may need this connection's place.
    connection.close()
    folder, today = _folder(), timezone.localdate()
    suffix = "sqlite3" if connection.vendor == "sqlite" else "zip"
    with exclusive(folder / ".lock"):
        if not (target := folder / f"daily-{today}.{suffix}").exists():
            _write_kept(target)
        for old in sorted(set(folder.glob("daily-????-??-??.*")) - {target})[::-1][settings.BACKUPS_KEPT - 1 :]:
            old.unlink()
        for old in folder.glob("before-upgrade-????-??-??-*.sqlite3"):
            if old.name < f"before-upgrade-{today - UPGRADE_COPY_LASTS}":
                old.unlink()


def before_upgrade(migrations_applied: int) -> None:
    """The count is in the name, so that a second try at a migration that failed half way keeps the first copy."""
    if connection.vendor != "sqlite" or not settings.BACKUPS_KEPT:
        return
    try:
        with exclusive(_folder() / ".lock"):
            _write_kept(_folder() / f"before-upgrade-{timezone.localdate()}-{migrations_applied}.sqlite3")
    except (OSError, sqlite3.Error) as error:
        raise CommandError(
            f"The database was not migrated, since it could not be copied first: {getattr(error, 'strerror', error)}."
            f" Make room in {settings.DATA}, or take a backup elsewhere and set SPIDERHUB_BACKUPS=0."
        ) from None


def _folder() -> Path:
    (folder := Path(settings.DATA, "backups")).mkdir(mode=0o700, exist_ok=True)
    return folder


def _write_kept(target: Path) -> None:
    """Call it with the folder's lock."""
    for left_by_a_kill in target.parent.glob(f"{files.SCRATCH_PREFIX}*"):
        shutil.rmtree(left_by_a_kill)
    alike = [sqlite.live()] if connection.vendor == "sqlite" else target.parent.glob("daily-*.zip")
    if not files.has_room(target.parent, max((path.stat().st_size for path in alike), default=0)):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
    write_file(target)
    logger.info("A backup was written", extra={"facts": {"file": target}})
