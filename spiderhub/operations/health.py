"""/healthz and /readyz. They come before every other middleware, since a probe sends no Host that we know."""

import tempfile
from collections.abc import Callable

from django.conf import settings
from django.db import connection
from django.http import HttpRequest, HttpResponse, JsonResponse

from spiderhub.core.database import STORAGE_ERRORS
from spiderhub.core.errors import Refused
from spiderhub.core.json_views import respond_in_json
from spiderhub.play.models import Game

_ROOM_FOR_A_COMMIT = 256 * 1024


def health_middleware(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path.rstrip("/") not in ("/healthz", "/readyz"):
            return get_response(request)
        # Games go on without Redis, so readiness asks only the database.
        if request.path.startswith("/readyz") and not _can_store_moves():
            return respond_in_json(Refused("unavailable"))
        return JsonResponse({"status": "ok"})

    return middleware


def _can_store_moves() -> bool:
    """Anyone may ask, so this takes no lock and waits for no sync."""
    try:
        Game.objects.exists()
        return _disk_has_room() if connection.vendor == "sqlite" else not _is_read_only()
    except STORAGE_ERRORS:
        return False


def _disk_has_room() -> bool:
    """By writing, since the count of free blocks knows nothing of quotas or of a disk that has turned read-only."""
    try:
        with tempfile.TemporaryFile(dir=settings.DATA) as file:
            file.write(bytes(_ROOM_FOR_A_COMMIT))
    except OSError:
        return False
    return True


def _is_read_only() -> bool:
    """As a replica is, and as hosting services make a PostgreSQL whose disk is full."""
    with connection.cursor() as cursor:
        cursor.execute("SHOW transaction_read_only")
        return bool(cursor.fetchone()[0] == "on")
