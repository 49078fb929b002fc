"""JSON in and out."""

import codecs
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, Literal, TypeVar

import msgspec
from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse

from spiderhub.core import metrics
from spiderhub.core.errors import Refused
from spiderhub.core.replies import Encoded

T = TypeVar("T")

Suits = Literal[1, 2, 4]

MOST_LOG_BYTES = 512 * 1024
"""The longest legal game, with its times, takes about 320 KiB as JSON."""


@dataclass(frozen=True)
class Operation:
    """What the API's description says of a route, besides its view's docstring and return type."""

    body: type | None = None
    query: tuple[type, ...] = ()
    """Types whose fields are the query's parameters."""
    path: Mapping[str, Any] = field(default_factory=dict)
    """The types of the path's parameters that are not just text."""
    needs_player: bool = False
    takes_token: bool = True
    media_type: str = "application/json"
    name: str = ""
    """Its id, where that is not its URL's name. Generated clients go by it, so it stays when a route moves."""


def route(method: str, **described: Any) -> Callable[[Callable[..., object]], Callable[..., HttpResponse]]:
    """Makes a view of a function that returns a reply, or a response of another type.

    `described` are the fields of an `Operation`. The first line of the function's docstring is the route's summary.
    """
    allowed = ["GET", "HEAD"] if method == "GET" else [method]

    def decorate(answer: Callable[..., object]) -> Callable[..., HttpResponse]:
        @wraps(answer)
        def view(request: HttpRequest, **arguments: Any) -> HttpResponse:
            if request.method not in allowed:
                refusal = respond_in_json(Refused("method_not_allowed"))
                refusal["Allow"] = ", ".join(allowed)
                return refusal
            if isinstance(reply := answer(request, **arguments), HttpResponse):
                return reply
            body = reply.json if isinstance(reply, Encoded) else msgspec.json.encode(reply)
            return HttpResponse(body, content_type="application/json", headers={"Cache-Control": "no-store"})

        view.method, view.operation = method, Operation(**described)  # type: ignore[attr-defined]
        return view

    return decorate


def most_body_bytes(path: str) -> int:
    return MOST_LOG_BYTES if path.startswith("/api/casual/") else int(settings.DATA_UPLOAD_MAX_MEMORY_SIZE)


def read_body(request: HttpRequest, shape: type[T]) -> T:
    """Fields that `shape` does not name are ignored."""
    # `request.body` has one limit for the whole site.
    if len(body := request.read((most := most_body_bytes(request.path)) + 1)) > most:
        raise Refused("too_large")
    try:
        return msgspec.json.decode(body.removeprefix(codecs.BOM_UTF8), type=shape)
    except msgspec.DecodeError as error:
        raise Refused("malformed", detail=str(error)[:200]) from None
    except (RecursionError, UnicodeError):
        raise Refused("bad_request") from None


def read_query(request: HttpRequest, shape: type[T]) -> T:
    try:
        return msgspec.convert(request.GET.dict(), shape, strict=False)
    except msgspec.ValidationError as error:
        raise Refused("malformed", detail=str(error)[:200]) from None


def at_most_one(body: msgspec.Struct, *names: str) -> None:
    if len(given := [name for name in names if getattr(body, name) not in (None, False)]) > 1:
        raise Refused("malformed", detail=f"`{given[0]}` and `{given[1]}` cannot be given together")


def required(value: T | None, name: str) -> T:
    if value is None:
        raise Refused("malformed", detail=f"`{name}` is required")
    return value


def respond_in_json(refused: Refused) -> HttpResponse:
    return as_refusal(JsonResponse(refused.to_json(), status=refused.status), refused)


def as_refusal(response: HttpResponse, refused: Refused) -> HttpResponse:
    metrics.REFUSALS.labels(refused.code).inc()
    if refused.status in (429, 503):
        response["Retry-After"] = str(refused.details.get("seconds", 1))
    if refused.status == 401:
        response["WWW-Authenticate"] = 'Bearer error="invalid_token"'
    return response
