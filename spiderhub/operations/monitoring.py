"""Counts every request, and serves this process's metrics to whoever holds the token."""

import time
from collections.abc import Callable
from http import HTTPMethod

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare
from prometheus_client import REGISTRY
from prometheus_client.exposition import choose_encoder

from spiderhub.api.bearer import bearer_token
from spiderhub.core import metrics, waiting
from spiderhub.operations.logs import route_of


def metrics_middleware(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """It comes before the checks of host and scheme, since a scraper reaches each process by its private address."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path.rstrip("/") == "/metrics" and _has_token(request):
            encode, content_type = choose_encoder(request.headers.get("Accept", ""))
            return HttpResponse(encode(REGISTRY), content_type, headers={"Cache-Control": "no-store"})
        waited = waiting.current.get() or waiting.Request()
        response = get_response(request)
        if waited.pending:
            return response
        # No label takes a value that the client made up, or the series would grow without end.
        route, method = route_of(request), request.method if request.method in HTTPMethod.__members__ else "other"
        metrics.REQUESTS.labels(route, method, response.status_code).inc()
        metrics.REQUEST_SECONDS.labels(route).observe(time.monotonic() - waited.began)
        return response

    return middleware


def _has_token(request: HttpRequest) -> bool:
    token, wanted = bearer_token(request.headers.get("Authorization", "")), settings.METRICS_TOKEN
    return bool(wanted) and constant_time_compare(token or "", wanted)
