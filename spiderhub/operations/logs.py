"""Logs as one JSON object a line, with no secret or hidden card."""

import json
import logging
import time
import traceback
from datetime import UTC, datetime

from django.http import HttpRequest


class JsonFormatter(logging.Formatter):
    """Pass facts as ``extra={"facts": {...}}``.

    An exception is logged by its type and stack alone: a database error's text can quote a whole row, cards and all.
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
        if record.exc_info and (error := record.exc_info[1]):
            line["error"] = type(error).__name__
            line["stack"] = [f"{at.filename}:{at.lineno} {at.name}" for at in traceback.extract_tb(error.__traceback__)]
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


def route_of(request: HttpRequest) -> str:
    """The pattern that the path matched, such as /api/games/<game_id>."""
    return f"/{request.resolver_match.route}" if request.resolver_match else "other"


def _message(record: logging.LogRecord) -> str:
    if record.name.partition(".")[0] == "spiderhub":
        return record.getMessage()
    # Libraries quote exceptions and addresses: Daphne in a message's arguments, asyncio in its later lines.
    return str(record.msg).partition("\n")[0]
