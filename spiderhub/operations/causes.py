"""What can be logged of an exception. Its own text cannot: a database's can quote a whole row, cards and all."""

import errno
import os
import re
import smtplib
import socket
import sqlite3
import ssl
import traceback
from collections.abc import Iterator
from typing import Any

import psycopg

_DISK_FULL = "The disk is full"
_SQLITE = {
    "SQLITE_FULL": _DISK_FULL,
    "SQLITE_IOERR": "The disk failed, or is full",
    "SQLITE_CANTOPEN": "The database's file cannot be opened",
    "SQLITE_READONLY": "The database is read-only",
    "SQLITE_BUSY": "The database is locked",
    "SQLITE_CORRUPT": "The database is damaged",
}
_POSTGRESQL = {
    "53100": "PostgreSQL's disk is full",
    "25006": "The database is read-only",
    "55P03": "A lock was held for too long",
    "57014": "A statement took too long, or was cancelled",
    "25P03": "A transaction was idle for too long",
}
_REMOTE_FRAME = re.compile(r'^  File "(.+\.py)", line (\d+), in (\S+)$', re.MULTILINE)


def describe(error: BaseException) -> dict[str, Any]:
    """Its type and stack, the same for each of its `causes`, and the deepest `reason` that is known."""
    chain = list(_chain(error))
    described = _describe_one(error)
    if causes := [_describe_one(cause) for cause in chain[1:]]:
        described["causes"] = causes
    if reason := next(filter(None, map(_reason, reversed(chain))), ""):
        described["reason"] = reason
    return described


def _chain(error: BaseException | None) -> Iterator[BaseException]:
    seen = set()
    while error is not None and id(error) not in seen:
        seen.add(id(error))
        yield error
        error = error.__cause__ or (None if error.__suppress_context__ else error.__context__)


def _describe_one(error: BaseException) -> dict[str, Any]:
    stack = [f"{at.filename}:{at.lineno} {at.name}" for at in traceback.extract_tb(error.__traceback__)]
    if type(error).__module__ == "concurrent.futures.process":
        # A solver process's traceback arrives as text.
        stack += [f"{file}:{line} {name}" for file, line, name in _REMOTE_FRAME.findall(str(error))]
    return {"error": type(error).__name__, "stack": stack}


def _reason(error: BaseException) -> str:
    match error:
        case sqlite3.Error() if name := getattr(error, "sqlite_errorname", ""):
            meaning = _SQLITE.get("_".join(name.split("_")[:2]))
            return f"{meaning} ({name})" if meaning else str(name)
        case psycopg.Error() if error.sqlstate:
            return f"{_POSTGRESQL.get(error.sqlstate, type(error).__name__)} (SQLSTATE {error.sqlstate})"
        case psycopg.OperationalError():
            # With no SQLSTATE it is about the connection, and holds neither a row nor the password.
            return str(error).partition("\n")[0]
        case smtplib.SMTPResponseException():
            return f"The mail server answered {error.smtp_code}"
        case ssl.SSLError() | socket.gaierror():
            return error.strerror or ""
        case OSError(errno=errno.ENOSPC | errno.EDQUOT):
            return _DISK_FULL
        case OSError(errno=int(number)):
            return os.strerror(number)
    return ""
