"""Django's WSGI handler on a small thread pool, as an ASGI application. Requests wait in order of arrival.

It bounds the memory that waiting requests hold, answers the health checks ahead of them, and runs a view again after a
wait (see `core.waiting`).
"""

import asyncio
import time
from concurrent.futures import Future
from contextlib import closing, suppress
from typing import Any

from a2wsgi import WSGIMiddleware
from django.core.handlers.wsgi import WSGIHandler
from django.http import HttpResponse

from spiderhub.api.json_views import most_body_bytes, respond_in_json
from spiderhub.core import waiting
from spiderhub.core.errors import Refused

THREADS = 4
"""Only one runs Python at a time. The others cover its waits for the database, and each extra one slows the moves."""
MAX_BYTES_IN_HAND = 64 * 1024 * 1024
REQUEST_BYTES = 32 * 1024
"""What a request is taken to hold beside its body."""

Message = dict[str, Any]


class Pages:
    def __init__(self, handler: Any = None) -> None:
        handler = handler or WSGIHandler()
        self._views = WSGIMiddleware(handler, workers=THREADS)
        # These answer during a rush, and the first two even while the database hangs.
        local = WSGIMiddleware(handler, workers=1)
        self._probes = {"/healthz": local, "/metrics": local, "/readyz": WSGIMiddleware(handler, workers=1)}
        self._bytes_in_hand = 0

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        body = bytearray()
        while (message := await receive())["type"] == "http.request":
            body += message.get("body", b"")
            if not message.get("more_body"):
                for reply in await self._answer(scope, body):
                    await send(reply)
                return

    async def _answer(self, scope: Any, body: bytearray) -> list[Message]:
        if len(body) > most_body_bytes(scope["path"]):
            return _messages(respond_in_json(Refused("too_large")))
        # WSGI reads no further than Content-Length, which a chunked request lacks.
        headers = [each for each in scope["headers"] if each[0] not in (b"content-length", b"transfer-encoding")]
        scope = scope | {"headers": [*headers, (b"content-length", b"%d" % len(body))]}
        waiting.current.set(request := waiting.Request())
        if probe := self._probes.get(scope["path"].rstrip("/")):
            return await _run(probe, scope, body)
        if self._bytes_in_hand + (size := REQUEST_BYTES + len(body)) > MAX_BYTES_IN_HAND:
            return _messages(respond_in_json(Refused("busy", seconds=5)))
        self._bytes_in_hand += size
        try:
            return await self._run_until_answered(request, scope, body)
        finally:
            self._bytes_in_hand -= size

    async def _run_until_answered(self, request: waiting.Request, scope: Any, body: bytearray) -> list[Message]:
        with closing(request):
            while True:
                messages = await _run(self._views, scope, body)
                pending, request.pending = request.pending, None
                if not pending:
                    return messages
                await _until_done(*pending)


async def _run(application: Any, scope: Any, body: bytearray) -> list[Message]:
    messages: list[Message] = []

    async def receive() -> Message:
        return {"type": "http.request", "body": body}

    async def send(message: Message) -> None:
        messages.append(message)

    await application(scope, receive, send)
    return messages


async def _until_done(future: Future[Any], deadline: float) -> None:
    done, loop = asyncio.Event(), asyncio.get_running_loop()
    future.add_done_callback(lambda _: loop.call_soon_threadsafe(done.set))
    with suppress(TimeoutError):
        await asyncio.wait_for(done.wait(), deadline - time.monotonic())


def _messages(response: HttpResponse) -> list[Message]:
    headers = [(name.encode(), value.encode()) for name, value in response.items()]
    return [
        {"type": "http.response.start", "status": response.status_code, "headers": headers},
        {"type": "http.response.body", "body": response.content},
    ]
