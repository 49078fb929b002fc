"""Database work away from the request cycle: for sockets, sweeps and long waits."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

from django.db import DatabaseError, InterfaceError, connection

from spiderhub.core import interpreter

P = ParamSpec("P")
T = TypeVar("T")

STORAGE_ERRORS = (DatabaseError, InterfaceError)

# Channels would run every socket's queries on one thread, so that one slow query stalled them all.
_threads = ThreadPoolExecutor(4, "database")


def release_connection() -> None:
    """Before a long wait: give up this thread's turn, and its connection. SQLite's is quicker kept open."""
    interpreter.step_aside()
    if connection.vendor != "sqlite" and not connection.in_atomic_block:
        connection.close()


async def in_database(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    def run() -> T:
        try:
            return work(*args, **kwargs)
        finally:
            release_connection()

    return await asyncio.get_running_loop().run_in_executor(_threads, run)
