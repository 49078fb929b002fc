"""The API's OpenAPI description.

Paths come from the URLconf, and the rest from each view's `route`, docstring and return type.
"""

import inspect
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any, get_args, get_origin, get_type_hints

import msgspec
from django.conf import settings
from django.http import HttpResponse
from django.urls import URLPattern, URLResolver, get_resolver

from spiderhub.api.json_views import Operation
from spiderhub.core import errors
from spiderhub.core.replies import Encoded, Health, Refusal

_PARAMETER = re.compile(r"<(?:\w+:)?(\w+)>")
_SCHEMAS = "#/components/schemas/{name}"
_ABOUT = (
    "Fields may be added to any reply, so ignore those that you do not know. Ids are opaque. "
    "A game is played over the WebSocket at its `socket` path, which the project's docs/api.md describes."
)
_SECURITY = {
    "token": {"type": "http", "scheme": "bearer", "description": "A bot's. It needs no cookie and no CSRF token."},
    "session": {"type": "apiKey", "in": "cookie", "name": "sessionid"},
    "csrf": {"type": "apiKey", "in": "header", "name": "X-CSRFToken", "description": "The `csrftoken` cookie's value."},
}
_IDEMPOTENCY_KEY = {
    "name": "Idempotency-Key",
    "in": "header",
    "required": False,
    "description": "Random. For a day, the same player's same request with the same key has its effect once.",
    "schema": {"type": "string", "pattern": "^[ -~]{1,255}$"},
}


@dataclass(frozen=True)
class Route:
    path: str
    method: str
    name: str
    summary: str
    reply: Any
    operation: Operation = field(default_factory=Operation)
    description: str = ""


_PROBES = (
    Route("/healthz", "get", "server_health", "Whether the process answers", Health),
    Route("/readyz", "get", "server_ready", "Whether it can store moves too", Health),
)
"""A middleware answers these, so they are not in the URLconf."""


def routes() -> list[Route]:
    views = _views(get_resolver().url_patterns)
    return [*(_route(path, name, view) for path, name, view in views if hasattr(view, "operation")), *_PROBES]


def _route(path: str, url_name: str, view: Any) -> Route:
    reply = get_type_hints(view)["return"]
    if get_origin(reply) is Encoded:
        (reply,) = get_args(reply)
    summary, _, description = (inspect.getdoc(view) or "").partition("\n")
    return Route(
        path=_PARAMETER.sub(r"{\1}", path),
        method=view.method.lower(),
        name=view.operation.name or url_name.replace("api_", ""),
        summary=summary.removesuffix("."),
        description=description.strip(),
        reply=str if reply is HttpResponse else reply,
        operation=view.operation,
    )


def _views(patterns: Iterable[URLPattern | URLResolver], path: str = "/", app: str = "") -> Iterator[Any]:
    for each in patterns:
        if isinstance(each, URLResolver):
            yield from _views(each.url_patterns, path + str(each.pattern), each.app_name or app)
        else:
            yield path + str(each.pattern), f"{app}_{each.name}", each.callback


@cache
def document() -> dict[str, Any]:
    found = routes()
    shapes = [Refusal, *(shape for each in found for shape in (each.reply, each.operation.body) if shape)]
    made, components = msgspec.json.schema_components(shapes, ref_template=_SCHEMAS)
    schemas = dict(zip(shapes, made, strict=True))
    paths: dict[str, dict[str, Any]] = {}
    for route in found:
        paths.setdefault(route.path, {})[route.method] = _operation(route, schemas)
    codes = "; ".join(f"{status}: {', '.join(names)}" for status, names in errors.codes_by_status().items())
    refusal = {"description": f"A refusal. Its codes are, by status, {codes}.", **_json(schemas[Refusal])}
    described = {
        "openapi": "3.1.0",
        "info": {"title": settings.SITE_NAME, "version": "1", "description": _ABOUT},
        "servers": [{"url": "/"}],
        "paths": paths,
        "components": {"schemas": components, "responses": {"Refusal": refusal}, "securitySchemes": _SECURITY},
    }
    # The end of a text is \Z to Python's patterns, and $ to JSON Schema's.
    text = msgspec.json.encode(described).replace(rb'\\Z"', b'$"')
    # A tuple's `maxItems` already forbids more items, and client generators stop at a schema that is just `false`.
    return msgspec.json.decode(text.replace(b',"items":false', b""), type=dict[str, Any])


def _operation(route: Route, schemas: Mapping[Any, Any]) -> dict[str, Any]:
    operation = route.operation
    visitor: dict[str, list[str]] = {"csrf": []} if route.method == "post" else {}
    return {
        "operationId": route.name,
        "tags": [route.name.partition("_")[0]],
        "summary": route.summary,
        **({"description": route.description} if route.description else {}),
        "security": [
            *([{"token": []}] if operation.takes_token else []),
            {"session": [], **visitor},
            *([] if operation.needs_player else [visitor]),
        ],
        "parameters": list(_parameters(route)),
        **({"requestBody": {"required": True, **_json(schemas[operation.body])}} if operation.body else {}),
        "responses": {
            "200": {"description": "Done.", "content": {operation.media_type: {"schema": schemas[route.reply]}}},
            "default": {"$ref": "#/components/responses/Refusal"},
        },
    }


def _parameters(route: Route) -> Iterator[dict[str, Any]]:
    for name in re.findall(r"{(\w+)}", route.path):
        yield {"name": name, "in": "path", "required": True, "schema": _inline(route.operation.path.get(name, str))}
    for query in map(_inline, route.operation.query):
        for name, schema in query["properties"].items():
            yield {"name": name, "in": "query", "required": name in query["required"], "schema": schema}
    if route.method == "post":
        yield _IDEMPOTENCY_KEY


def _inline(shape: Any) -> dict[str, Any]:
    """The schema of a parameter, or of a query's, with each enumeration written out in its place."""
    (schema,), named = msgspec.json.schema_components([shape], ref_template="{name}")

    def resolved(part: Any) -> Any:
        if not isinstance(part, dict):
            return list(map(resolved, part)) if isinstance(part, list) else part
        referred = resolved(named[part["$ref"]]) if "$ref" in part else {}
        return referred | {key: resolved(value) for key, value in part.items() if key != "$ref"}

    return dict(resolved(schema))


def _json(schema: object) -> dict[str, Any]:
    return {"content": {"application/json": {"schema": schema}}}
