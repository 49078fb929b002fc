"""Brings the database up to date, safely when many workers start at once."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import connection

from spiderhub.core.files import exclusive

_MIGRATION_LOCK = 0x5350_0001


def prepare() -> None:
    if connection.vendor == "sqlite" and sqlite3.sqlite_version_info < (3, 35):
        raise ImproperlyConfigured(f"SQLite 3.35 or later is needed, and this Python has {sqlite3.sqlite_version}.")
    with _alone():
        call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
    connection.close()


@contextmanager
def _alone() -> Iterator[None]:
    if connection.vendor == "sqlite":
        with exclusive(settings.DATA / "migrate.lock"):
            yield
        return
    # A connection of its own holds the lock. Unlike the pool's, it fails at once and says why.
    parameters = connection.get_connection_params()
    with connection.wrap_database_errors, connection.Database.connect(**parameters, autocommit=True) as holder:  # type: ignore[attr-defined]
        holder.execute("SELECT pg_advisory_lock(%s)", [_MIGRATION_LOCK])
        yield
