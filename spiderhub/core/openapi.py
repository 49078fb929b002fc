"""The API's OpenAPI description.

Paths and methods come from the URLconf, and requests' schemas from the types that decode them. An app with routes under
/api/ has a module `openapi`, whose `OPERATIONS` gives each view's `Operation`. The tests hold real replies to it.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from typing import Annotated, Any, NotRequired, TypedDict

import msgspec
from django.conf import settings
from django.urls import URLPattern, URLResolver, get_resolver

from spiderhub.core import errors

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


def about(description: str) -> msgspec.Meta:
    return msgspec.Meta(description=description)


Path = Annotated[str, about("A path on this site.")]
NextPage = Annotated[str, about("The path of the next page.")] | None


class Refusal(TypedDict):
    code: Annotated[str, about("Stable. More may be added.")]
    message: Annotated[str, about("For a player, in the language of `Accept-Language`.")]
    limit: NotRequired[Annotated[str, about("Which one, for `too_fast`.")]]


class Health(TypedDict):
    status: str


@dataclass(frozen=True)
class Operation:
    """`query` holds types whose fields are the query's parameters. One of the path's is text, unless in `path`."""

    summary: str
    reply: Any
    body: type | None = None
    query: tuple[type, ...] = ()
    path: Mapping[str, Any] = field(default_factory=dict)
    needs_player: bool = False
    takes_token: bool = True
    media_type: str = "application/json"
    name: str = ""
    """Its id, where that is not its URL's name. Generated clients go by it, so it stays when a route moves."""


@dataclass(frozen=True)
class Route:
    path: str
    method: str
    name: str
    operation: Operation


_PROBES = (
    Route("/healthz", "get", "server_health", Operation("Whether the process answers", Health)),
    Route("/readyz", "get", "server_ready", Operation("Whether it can store moves too", Health)),
)
"""A middleware answers these, so they are not in the URLconf."""


def routes() -> list[Route]:
    """Every route that has an `Operation`."""
    return [
        *(
            Route(_PARAMETER.sub(r"{\1}", path), view.method.lower(), each.name or name.replace("api_", ""), each)
            for path, name, view in _views(get_resolver().url_patterns)
            if hasattr(view, "method") and (each := _operation_of(view))
        ),
        *_PROBES,
    ]


def _operation_of(view: Any) -> Operation | None:
    operations: dict[Any, Operation] = import_module(f"{view.__module__.rpartition('.')[0]}.openapi").OPERATIONS
    return operations.get(view)


def _views(patterns: Iterable[URLPattern | URLResolver], path: str = "/", app: str = "") -> Iterator[Any]:
    for each in patterns:
        if isinstance(each, URLResolver):
            yield from _views(each.url_patterns, path + str(each.pattern), each.app_name or app)
        else:
            yield path + str(each.pattern), f"{app}_{each.name}", each.callback


@cache
def document() -> dict[str, Any]:
    found = routes()
    shapes = [Refusal, *(shape for each in found for shape in (each.operation.reply, each.operation.body) if shape)]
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
        "summary": operation.summary,
        "security": [
            *([{"token": []}] if operation.takes_token else []),
            {"session": [], **visitor},
            *([] if operation.needs_player else [visitor]),
        ],
        "parameters": list(_parameters(route)),
        **({"requestBody": {"required": True, **_json(schemas[operation.body])}} if operation.body else {}),
        "responses": {
            "200": {"description": "Done.", "content": {operation.media_type: {"schema": schemas[operation.reply]}}},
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
