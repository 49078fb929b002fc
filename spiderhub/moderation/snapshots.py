"""Reading a live database as it was at one moment."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import DEFAULT_DB_ALIAS, connections, transaction


@contextmanager
def snapshot(alias: str = DEFAULT_DB_ALIAS) -> Iterator[None]:
    """Every query in the block sees the same rows, and no writer waits for it."""
    connection = connections[alias]
    if not transaction.get_autocommit(alias):
        yield
    elif connection.vendor == "sqlite":
        # Our transactions otherwise begin by taking SQLite's one write lock.
        transaction.set_autocommit(False, alias)
        try:
            with connection.cursor() as cursor:
                cursor.execute("BEGIN DEFERRED")
            yield
        finally:
            transaction.rollback(alias)
            transaction.set_autocommit(True, alias)
    else:
        with transaction.atomic(alias), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield
