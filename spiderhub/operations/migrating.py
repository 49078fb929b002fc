"""Brings the database up to date, safely when many processes start at once.

They take turns, and one that waits over 3 s logs who holds the lock. On PostgreSQL, one connection holds the lock while
another migrates, so a pooler needs at least two.
"""

import itertools
import logging
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.files import locks
from django.core.management import call_command
from django.db import connection

from spiderhub.operations import schema, site_settings
from spiderhub.operations.backups import sqlite, taking

logger = logging.getLogger(__name__)

MIGRATION_LOCK = 0x5350_0002
"""Not 0x5350_0001, which SpiderHub 1.0 can leave held for good on a pooler's connection."""

_POLL_SECONDS = 0.1
_QUIET_SECONDS = 3
_REMINDER_SECONDS = 30


def prepare() -> None:
    if connection.vendor == "sqlite" and sqlite3.sqlite_version_info < (3, 35):
        raise ImproperlyConfigured(f"SQLite 3.35 or later is needed, and this Python has {sqlite3.sqlite_version}.")
    with _file_lock() if connection.vendor == "sqlite" else _advisory_lock():
        call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
    if connection.vendor == "sqlite":
        sqlite.make_private()
    site_settings.use_sites_key()
    connection.close()


def before_migrating(plan: list[Any], **kwargs: Any) -> None:
    """Receives `pre_migrate`, and so guards `spiderhub migrate` too."""
    schema.refuse_newer(applied := schema.applied())
    if plan and applied:
        taking.before_upgrade(len(applied))


@contextmanager
def _file_lock() -> Iterator[None]:
    path = settings.DATA / "migrate.lock"
    with path.open("a") as file:
        _wait_for(lambda: locks.lock(file, locks.LOCK_EX | locks.LOCK_NB), lambda: f"the process that has {path} open")
        try:
            yield
        finally:
            locks.unlock(file)


@contextmanager
def _advisory_lock() -> Iterator[None]:
    """Held by a transaction, since a pooler such as PgBouncer keeps a session, and its locks, after we leave."""
    # A connection of its own holds the lock. Unlike the pool's, it fails at once and says why.
    parameters = connection.get_connection_params()
    with connection.wrap_database_errors, connection.Database.connect(**parameters) as holder:  # type: ignore[attr-defined]
        _wait_for(lambda: _try_lock(holder), lambda: _describe_owner(holder))
        holder.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
        yield


def _try_lock(holder: Any) -> bool:
    """Processes that blocked on the lock could take all of a pooler's connections from the one that is migrating."""
    (taken,) = holder.execute("SELECT pg_try_advisory_xact_lock(%s)", [MIGRATION_LOCK]).fetchone()
    if not taken:
        holder.rollback()
    return bool(taken)


def _describe_owner(holder: Any) -> str:
    owner = holder.execute(
        "SELECT pid FROM pg_locks JOIN pg_database ON pg_database.oid = database"
        " WHERE locktype = 'advisory' AND objid = %s AND granted AND datname = current_database()",
        [MIGRATION_LOCK],
    ).fetchone()
    holder.rollback()
    return f"PostgreSQL's process {owner[0]}" if owner else "another worker"


def _wait_for(try_lock: Callable[[], bool], describe_owner: Callable[[], str]) -> None:
    began = time.monotonic()
    reminders = itertools.count(_QUIET_SECONDS, _REMINDER_SECONDS)
    due = next(reminders)
    while not try_lock():
        if (waited := time.monotonic() - began) >= due:
            logger.info(
                "Waited %d s for the migration lock, held by %s. Another worker or command is migrating the database.",
                waited,
                describe_owner(),
            )
            due = next(reminders)
        time.sleep(_POLL_SECONDS)
