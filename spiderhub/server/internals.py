"""The names that we use in other libraries and that those do not promise to keep.

A release that dropped one would fail in the midst of play, or quietly lift a limit, so a server checks as it starts.
"""

import inspect
import pkgutil
from collections.abc import Iterator

from django.core.exceptions import ImproperlyConfigured

RELIED_ON = {
    "daphne.http_protocol:WebRequest": ["gotLength", "handleContentChunk", "process"],
    "daphne.server:Server": [
        "connections",
        "http_factory",
        "kill_all_applications",
        "listen_error",
        "listen_success",
        "ws_factory",
    ],
    "daphne.ws_protocol:WebSocketProtocol": [
        "application_queue",
        "check_timeouts",
        "serverSend",
        "failedByMe",
        "message_data",
        "message_is_binary",
    ],
    "django.core.handlers.asgi:ASGIHandler": ["create_request", "read_body", "send_response"],
    "django.db.backends.sqlite3.base:DatabaseWrapper": ["transaction_mode"],
    "django.db.models.query:QuerySet": ["_query"],
    "django.db.models.sql.compiler:SQLCompiler": ["as_sql", "col_count", "get_converters", "select"],
    "django.db.models.sql.query:Query": ["get_compiler"],
    "django.utils.log:log_response": ["_has_been_logged"],
    "twisted.internet.abstract:FileDescriptor": ["_tempDataLen", "bufferSize", "dataBuffer", "offset"],
    "twisted.internet.tcp:Port": ["transport", "numberAccepts"],
    "twisted.internet.tcp:Server": ["hostname"],
    "twisted.web.http:HTTPChannel": ["_buffer", "_path", "requests"],
    "twisted.web.http:_GenericHTTPChannelProtocol": ["_channel"],
}
"""For each class or function, the attributes that we read, set or override."""


def check() -> None:
    """Call after Daphne is imported, since it must be the one to install Twisted's reactor."""
    if missing := list(_missing()):
        raise ImproperlyConfigured(
            f"This version of a library lacks {', '.join(missing)}. Install the versions in constraints.txt."
        )


def _missing() -> Iterator[str]:
    for path, names in RELIED_ON.items():
        try:
            known = _attributes_of(pkgutil.resolve_name(path))
        except (ImportError, AttributeError):
            yield path
        else:
            yield from (f"{path}.{name}" for name in names if name not in known)


def _attributes_of(owner: object) -> set[str]:
    """An instance's attributes are not on its class, so they are looked for among the names that the code uses."""
    functions = [owner] if inspect.isfunction(owner) else [f for _, f in inspect.getmembers(owner, inspect.isfunction)]
    return set(dir(owner)).union(*(inspect.unwrap(function).__code__.co_names for function in functions))
