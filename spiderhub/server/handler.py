"""Runs Django's views a few at a time, on threads that are kept.

Django's own ASGI handler starts a thread for every request at once. In a rush, hundreds of them would fight the event
loop and the move writer for the interpreter, and hold the database's locks while they did. Here a rush is queued.
"""

import asyncio
import contextvars
import os
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from typing import IO, Any

from django.conf import settings
from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpResponseBase

from spiderhub.core import interpreter, metrics
from spiderhub.core.errors import Refused
from spiderhub.core.fair_queue import FairQueue
from spiderhub.core.json_views import respond_in_json
from spiderhub.realtime.sockets import asker_in
from spiderhub.server.health import is_probe

TURNS = 3
MAX_THREADS = 200
MAX_WAITING = 2000
MAX_WAITING_LARGE = 64
"""A request waits with its body in memory, so those with a large one first pass through a shorter queue."""

LOOK_SECONDS = 0.05
IDLE_CPU_SECONDS = 0.0005
"""A view that uses less between two looks is waiting for something, such as the solver, and gives up its turn."""


class _Job:
    """A view on its thread."""

    answer: asyncio.Future[HttpResponseBase]
    cpu_clock: Callable[[], float] | None = None

    async def until_done_or_idle(self) -> None:
        before = None
        while not (await asyncio.wait([self.answer], timeout=LOOK_SECONDS))[0]:
            if self.cpu_clock:
                used = self.cpu_clock()
                if before is not None and used - before < IDLE_CPU_SECONDS:
                    return
                before = used


def _cpu_clock_of_this_thread() -> Callable[[], float]:
    if hasattr(time, "pthread_getcpuclockid"):
        return partial(time.clock_gettime, time.pthread_getcpuclockid(threading.get_ident()))
    # macOS and Windows show no thread another's clock, so there a view is idle only while the whole process nearly is.
    return lambda: time.process_time() / 50


class PageHandler(ASGIHandler):
    """Every view and middleware is synchronous, so a request crosses to its thread and back just once."""

    def __init__(self) -> None:
        self.load_middleware()
        self._threads = ThreadPoolExecutor(MAX_THREADS, "page")
        self.queue = FairQueue(at_once=TURNS, most_waiting=MAX_WAITING)
        self._large = FairQueue(at_once=TURNS, most_waiting=MAX_WAITING_LARGE)
        metrics.REQUESTS_WAITING.set_function(lambda: self.queue.waiting)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            body = await self.read_body(receive)
        except RequestAborted:
            return
        with body:
            if is_probe(scope["path"]) or scope["path"] == "/metrics":
                response = await self._begin(scope, body, nullcontext).answer
            else:
                response = await self._in_turn(scope, body)
        await self.send_response(response, send)

    async def _in_turn(self, scope: Any, body: IO[bytes]) -> HttpResponseBase:
        asker, large = asker_in(scope), body.seek(0, os.SEEK_END) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        body.seek(0)
        try:
            async with self._large.turn(asker) if large else nullcontext():
                async with self.queue.turn(asker):
                    job = self._begin(scope, body, interpreter.turn)
                    await job.until_done_or_idle()
                return await job.answer
        except Refused:
            return respond_in_json(Refused("busy", seconds=5))

    def _begin(self, scope: Any, body: IO[bytes], turn: Callable[[], AbstractContextManager[None]]) -> _Job:
        job = _Job()

        def respond() -> HttpResponseBase:
            with turn():
                job.cpu_clock = _cpu_clock_of_this_thread()
                return self._respond(scope, body)

        # A new context, so that no request inherits the language of the last one on its thread.
        job.answer = asyncio.get_running_loop().run_in_executor(self._threads, contextvars.Context().run, respond)
        return job

    def _respond(self, scope: Any, body: IO[bytes]) -> HttpResponseBase:
        signals.request_started.send(sender=type(self), scope=scope)
        request, unreadable = self.create_request(scope, body)
        response = unreadable or self.get_response(request)  # type: ignore[arg-type]
        response.close()
        return response
