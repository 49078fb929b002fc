"""/healthz and /readyz. They come before every other middleware, since a probe sends no Host that we know."""

import logging
import tempfile
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor

import msgspec
from django.conf import settings
from django.db import connection
from django.http import HttpRequest, HttpResponse, JsonResponse

from spiderhub.api.json_views import respond_in_json
from spiderhub.core.database import STORAGE_ERRORS
from spiderhub.core.errors import Refused
from spiderhub.core.replies import Health
from spiderhub.play.models import Game

logger = logging.getLogger(__name__)

ANSWER_SECONDS = 3
_ROOM_FOR_A_COMMIT = 256 * 1024


def health_middleware(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path.rstrip("/") not in ("/healthz", "/readyz"):
            return get_response(request)
        # Games go on without Redis, so readiness asks only the database.
        if request.path.startswith("/readyz") and not _is_ready():
            return respond_in_json(Refused("unavailable"))
        return JsonResponse(msgspec.to_builtins(Health("ok")))

    return middleware


class _Probe:
    """Asks on a thread of its own, since a query of a frozen PostgreSQL never returns. Callers share one question."""

    def __init__(self) -> None:
        self._thread, self._lock = ThreadPoolExecutor(1, "readiness"), threading.Lock()
        self._answer: Future[bool] | None = None
        self._deadline = 0.0

    def ask(self) -> bool:
        with self._lock:
            if self._answer is None or self._answer.done():
                self._answer, self._deadline = self._thread.submit(self._run), time.monotonic() + ANSWER_SECONDS
            answer, deadline = self._answer, self._deadline
        try:
            return answer.result(max(deadline - time.monotonic(), 0))
        except TimeoutError:
            logger.warning("Not ready: PostgreSQL has not answered for %d s", ANSWER_SECONDS)
            return False

    @staticmethod
    def _run() -> bool:
        try:
            return _can_store_moves()
        finally:
            connection.close()


_probe = _Probe()


def _is_ready() -> bool:
    return _can_store_moves() if connection.vendor == "sqlite" else _probe.ask()


def _can_store_moves() -> bool:
    """Anyone may ask, so this takes no lock and waits for no sync."""
    try:
        Game.objects.exists()
        if connection.vendor == "sqlite":
            _write_to_the_disk()
        elif is_read_only():
            logger.warning("Not ready: the database is read-only")
            return False
    except (*STORAGE_ERRORS, OSError) as error:
        logger.warning("Not ready: moves cannot be stored", exc_info=error)
        return False
    return True


def _write_to_the_disk() -> None:
    """The count of free blocks knows nothing of quotas, or of a disk that has turned read-only."""
    with tempfile.TemporaryFile(dir=settings.DATA) as file:
        file.write(bytes(_ROOM_FOR_A_COMMIT))


def is_read_only() -> bool:
    """As a replica is, and as hosting services make a PostgreSQL whose disk is full."""
    return connection.vendor == "postgresql" and setting("transaction_read_only") == "on"


def setting(name: str) -> str:
    """One of PostgreSQL's."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT current_setting(%s)", [name])
        return str(cursor.fetchone()[0])
