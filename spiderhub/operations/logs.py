"""Logs as one JSON object a line, with no secret or hidden card."""

import json
import logging
import os
import sys
import threading
import time
from datetime import UTC, datetime

from django.http import HttpRequest

from spiderhub.operations import causes

logger = logging.getLogger(__name__)


class JsonFormatter(logging.Formatter):
    """Pass facts as ``extra={"facts": {...}}``.

    An exception is logged as `causes` describes it, and never by its own text.
    A request is logged by its route alone: its path can be a password reset link or an invitation.
    """

    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": _message(record),
            **getattr(record, "facts", {}),
        }
        if isinstance(request := getattr(record, "request", None), HttpRequest):
            line |= {"message": "A request failed", "method": request.method, "route": route_of(request)}
            line["status"] = getattr(record, "status_code", None)
        # Some libraries, such as the connection pool, give the exception as an argument of the message.
        quoted = (each for each in record.args or () if isinstance(each, BaseException))
        if error := record.exc_info[1] if record.exc_info else next(quoted, None):
            line |= causes.describe(error)
        return json.dumps(line, default=str)


class Outage(logging.Filter):
    """For a library that logs an error at each try to reach a service: it becomes one warning a minute."""

    _quiet_until = 0.0

    def filter(self, record: logging.LogRecord) -> bool:
        if time.monotonic() < self._quiet_until:
            return False
        self._quiet_until = time.monotonic() + 60
        record.levelno, record.levelname = logging.WARNING, "WARNING"
        return True


class Faults(logging.Filter):
    """Django logs every 5xx as an error. Our 503 is an answer, which tells the client to come again."""

    def filter(self, record: logging.LogRecord) -> bool:
        return getattr(record, "status_code", None) != 503


def capture_the_rest() -> None:
    """Log what Python would print as plain text, exceptions' own words included."""

    def log(error: BaseException | None) -> None:
        logger.error("An exception was not caught", exc_info=error)

    logging.captureWarnings(True)
    logging.raiseExceptions = False
    sys.excepthook = lambda kind, error, stack: log(error)
    threading.excepthook = lambda caught: log(caught.exc_value)
    sys.unraisablehook = lambda caught: log(caught.exc_value)
    # The solver's processes, and the one that Python starts to tidy up after them, have no logging.
    os.environ.setdefault("PYTHONWARNINGS", "ignore")


def route_of(request: HttpRequest) -> str:
    """The pattern that the path matched, such as /api/games/<game_id>."""
    return f"/{request.resolver_match.route}" if request.resolver_match else "other"


def _message(record: logging.LogRecord) -> str:
    if record.name.partition(".")[0] == "spiderhub":
        return record.getMessage()
    # Libraries quote exceptions and addresses: Daphne in a message's arguments, asyncio in its later lines.
    return str(record.msg).partition("\n")[0]
