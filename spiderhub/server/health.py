"""/healthz and /readyz. They come before every other middleware, since a probe sends no Host that we know."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, JsonResponse

from spiderhub.core.database import STORAGE_ERRORS
from spiderhub.core.errors import Refused
from spiderhub.core.json_views import respond_in_json
from spiderhub.play.models import Game


def is_probe(path: str) -> bool:
    return path.rstrip("/") in ("/healthz", "/readyz")


def health_middleware(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        if not is_probe(request.path):
            return get_response(request)
        # Games go on without Redis, so readiness asks only the database.
        if request.path.startswith("/readyz") and not _database_answers():
            return respond_in_json(Refused("unavailable"))
        return JsonResponse({"status": "ok"})

    return middleware


def _database_answers() -> bool:
    try:
        Game.objects.exists()
    except STORAGE_ERRORS:
        return False
    return True
