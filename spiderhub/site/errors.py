"""Turns every failure into a coded JSON reply under /api/, and into a designed page elsewhere."""

import logging
import sys

from django.contrib.auth.models import AnonymousUser
from django.contrib.sessions.backends.base import UpdateError
from django.contrib.sessions.exceptions import SessionInterrupted
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from django.views import csrf, defaults
from psycopg.errors import IdleInTransactionSessionTimeout, ReadOnlySqlTransaction

from spiderhub.api.json_views import as_refusal, respond_in_json
from spiderhub.core.errors import Refused
from spiderhub.core.waiting import Pending

logger = logging.getLogger(__name__)


def _wants_json(request: HttpRequest) -> bool:
    return request.path.startswith("/api/")


def respond(request: HttpRequest, refused: Refused) -> HttpResponse:
    if _wants_json(request):
        return respond_in_json(refused)
    context = refused.to_json() | {"status": refused.status}
    return as_refusal(render(request, "site/refused.html", context, status=refused.status), refused)


def _is_outage(error: BaseException) -> bool:
    """Django's sessions turn a failed save into an error of their own, which would be a 400."""
    if isinstance(error, SessionInterrupted | UpdateError):
        return bool(error.__context__ and _is_outage(error.__context__))
    refused = isinstance(error.__cause__, ReadOnlySqlTransaction | IdleInTransactionSessionTimeout)
    return refused or isinstance(error, OperationalError | InterfaceError)


def _answer(request: HttpRequest, error: BaseException | None) -> HttpResponse | None:
    if error and _is_outage(error):
        logger.warning("The database could not be used", exc_info=error)
        # The page's header would ask the database who the player is.
        request.user = AnonymousUser()
        error = Refused("unavailable")
    return respond(request, error) if isinstance(error, Refused) else None


class RefusalMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        # The status has its limits refunded, and its session left unsaved.
        return HttpResponse(status=503) if isinstance(error, Pending) else _answer(request, error)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    return respond(request, Refused("csrf")) if _wants_json(request) else csrf.csrf_failure(request, reason)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if response := _answer(request, exception):
        return response
    if _wants_json(request):
        return respond(request, Refused("bad_request"))
    return defaults.bad_request(request, exception)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if _wants_json(request):
        return respond(request, Refused("not_found"))
    return defaults.page_not_found(request, exception)


def server_error(request: HttpRequest) -> HttpResponse:
    """The database can also fail in a middleware, such as while the session is saved."""
    if response := _answer(request, sys.exception()):
        return response
    return respond(request, Refused("server_error")) if _wants_json(request) else defaults.server_error(request)
