"""Django's SQLite backend, with a queue for the write lock.

SQLite makes a writer that finds the lock taken sleep, for up to 100 ms, and try again. So a job that commits in many
small steps can keep the moves out for as long as it runs. Here a process's threads wait on a lock that wakes them.
"""

import threading
from collections.abc import Callable
from typing import Any

from django.db import OperationalError
from django.db.backends.sqlite3 import base

_WRITES = ("INSERT", "UPDATE", "DELETE")

_write_lock = threading.Lock()


class DatabaseWrapper(base.DatabaseWrapper):
    _writing = False

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.execute_wrappers.append(self._in_turn)

    def _in_turn(self, execute: Callable[..., Any], sql: str, *args: Any) -> Any:
        begins = sql == "BEGIN IMMEDIATE"
        if self._writing or not (begins or sql.startswith(_WRITES)):
            return execute(sql, *args)
        if not _write_lock.acquire(timeout=self.settings_dict["OPTIONS"].get("timeout", 5)):
            raise OperationalError("database is locked")
        self._writing = True
        try:
            return execute(sql, *args)
        finally:
            self._release()

    def _release(self) -> None:
        if self._writing and not (self.connection and self.connection.in_transaction):
            self._writing = False
            _write_lock.release()

    def commit(self) -> None:
        try:
            super().commit()
        finally:
            self._release()

    def rollback(self) -> None:
        try:
            super().rollback()
        finally:
            self._release()

    def close(self) -> None:
        try:
            if self._writing:
                self.connection.rollback()
        finally:
            self._release()
            super().close()
