"""Limits on how long a server or a worker waits for PostgreSQL, and on how long it can make others wait.

Commands have none, since a migration, a backup or an audit takes as long as the site is large.

The limits keep a stuck lock from holding threads that other requests need, take a frozen process's locks away, and let
no query run on unseen. For PgBouncer's sake, nothing keeps a lock, cursor or prepared statement between transactions.
"""

from collections.abc import Callable
from typing import Any

from django.db.backends.signals import connection_created
from psycopg.pq import TransactionStatus

SECONDS = {"lock_timeout": 3, "idle_in_transaction_session_timeout": 15, "statement_timeout": 30}


def enable() -> None:
    """For every connection that this process opens from now on."""
    connection_created.connect(_install)


def _install(connection: Any, **kwargs: Any) -> None:
    if connection.vendor == "postgresql" and limit not in connection.execute_wrappers:
        connection.execute_wrappers.insert(0, limit)


def limit(execute: Callable[..., Any], sql: str, params: Any, many: bool, context: dict[str, Any]) -> Any:
    """An execute wrapper that sends the limits with each transaction's first statement, in the same round trip.

    A session's own settings would not do: PgBouncer refuses them at connection, and gives each transaction any session.
    """
    if context["connection"].connection.info.transaction_status != TransactionStatus.IDLE:
        return execute(sql, params, many, context)
    limits = "".join(f"SET LOCAL {name} = '{seconds}s'; " for name, seconds in SECONDS.items())
    if many:
        execute(limits, None, False, context)
        return execute(sql, params, many, context)
    result = execute(limits + sql, params, many, context)
    for _ in SECONDS:
        context["cursor"].nextset()
    return result
