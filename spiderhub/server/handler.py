"""Runs Django's views a few at a time, on threads that are kept.

Django's own ASGI handler starts a thread for every request at once. In a rush, hundreds of them would fight the event
loop and the move writer for the interpreter, and hold the database's locks while they did. Here a rush waits in line.
"""

import asyncio
import contextvars
from concurrent.futures import ThreadPoolExecutor
from typing import IO, Any

from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpResponseBase

from spiderhub.core import metrics
from spiderhub.core.errors import Refused
from spiderhub.core.json_views import respond_in_json
from spiderhub.server.health import is_probe

TURNS = 3
TURN_SECONDS = 0.2
"""A request that takes longer is waiting for something, such as the solver, and lets the next one in beside it."""

MAX_THREADS = 200
MAX_IN_LINE = 2000


class PageHandler(ASGIHandler):
    """Every view and middleware is synchronous, so a request crosses to its thread and back just once."""

    def __init__(self) -> None:
        self.load_middleware()
        self._threads = ThreadPoolExecutor(MAX_THREADS, "page")
        self._turns = asyncio.Semaphore(TURNS)
        self._in_line = 0
        metrics.REQUESTS_WAITING.set_function(lambda: self._in_line)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            body = await self.read_body(receive)
        except RequestAborted:
            return
        with body:
            if is_probe(scope["path"]) or scope["path"] == "/metrics":
                response = await self._begin(scope, body)
            elif self._in_line >= MAX_IN_LINE:
                response = respond_in_json(Refused("busy", seconds=5))
            else:
                response = await self._in_turn(scope, body)
        await self.send_response(response, send)

    async def _in_turn(self, scope: Any, body: IO[bytes]) -> HttpResponseBase:
        self._in_line += 1
        try:
            await self._turns.acquire()
        finally:
            self._in_line -= 1
        try:
            answer = self._begin(scope, body)
            await asyncio.wait([answer], timeout=TURN_SECONDS)
        finally:
            self._turns.release()
        return await answer

    def _begin(self, scope: Any, body: IO[bytes]) -> asyncio.Future[HttpResponseBase]:
        # A new context, so that no request inherits the language of the last one on its thread.
        run = contextvars.Context().run
        return asyncio.get_running_loop().run_in_executor(self._threads, lambda: run(self._respond, scope, body))

    def _respond(self, scope: Any, body: IO[bytes]) -> HttpResponseBase:
        signals.request_started.send(sender=type(self), scope=scope)
        request, unreadable = self.create_request(scope, body)
        response = unreadable or self.get_response(request)  # type: ignore[arg-type]
        response.close()
        return response
