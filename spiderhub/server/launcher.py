"""Daphne, with the limits that it has no flag for."""

import asyncio
import json
from collections.abc import Callable
from typing import Any

from daphne.http_protocol import WebRequest
from daphne.server import Server, twisted_loop
from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings
from twisted.internet.defer import Deferred

from spiderhub.core.errors import Refused

MAX_SOCKET_MESSAGE = 4096
MAX_WAITING_COMMANDS = 256
MAX_UNREAD_BYTES = 1024 * 1024
IDLE_HTTP_SECONDS = 150
"""Longer than a proxy keeps an idle connection, so that the proxy is the one to close it."""
DRAIN_SECONDS = 5
"""How long a server that is told to stop waits for the requests in hand. Docker allows it 10."""


class BoundedRequest(WebRequest):  # type: ignore[misc]
    """Daphne would take in a body of any size before Django could refuse it."""

    _received = 0
    _refused = False

    def gotLength(self, length: int | None) -> None:
        super().gotLength(0)
        self._check(length or 0)

    def handleContentChunk(self, data: bytes) -> None:
        self._received += len(data)
        self._check(self._received)
        if not self._refused:
            super().handleContentChunk(data)

    def process(self) -> None:
        if not self._refused:
            super().process()

    def _check(self, size: int) -> None:
        if self._refused or size <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            return
        self._refused = True
        body = json.dumps(Refused("too_large").to_json()).encode()
        head = "HTTP/1.1 413 Content Too Large\r\nContent-Type: application/json\r\nConnection: close\r\n"
        self.channel.transport.write(f"{head}Content-Length: {len(body)}\r\n\r\n".encode() + body)
        # Closing at once would reset the connection while the client is still sending, and lose it the answer.
        asyncio.get_event_loop().call_later(1, self.channel.transport.abortConnection)


class BoundedSocket(WebSocketProtocol):  # type: ignore[misc]
    """Daphne would queue a client's commands without end. Here the client is made to wait instead."""

    paused = False

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        super().onMessage(payload, isBinary)
        if not self.paused and self.application_queue.qsize() > MAX_WAITING_COMMANDS:
            self.paused = True
            self.transport.pauseProducing()

    def serverSend(self, content: str | bytes, binary: bool = False) -> None:
        # Daphne learns of a close only once the connection is gone, and Autobahn would raise at a send meanwhile.
        if self.state in (self.STATE_CLOSING, self.STATE_CLOSED):
            return
        # Autobahn would hold what we send to the limit on what we receive, and a board is longer than that.
        self.maxMessagePayloadSize = 0
        try:
            super().serverSend(content, binary)
        finally:
            self.maxMessagePayloadSize = MAX_SOCKET_MESSAGE
        if self.paused and self.application_queue.qsize() < MAX_WAITING_COMMANDS // 2:
            self.paused = False
            self.transport.resumeProducing()
        # Sending never waits for the peer, so what a client does not read would pile up too.
        if len(self.transport.dataBuffer) + self.transport._tempDataLen > MAX_UNREAD_BYTES:
            self.dropConnection(abort=True)


class Launcher(Server):  # type: ignore[misc]
    """Calls `on_listening` on the event loop, with the port. If none can be bound, `run` returns with `failure` set."""

    def __init__(self, application: Any, host: str, port: int, on_listening: Callable[[int], None]) -> None:
        interface = host.replace(":", r"\:")
        super().__init__(
            application,
            endpoints=[f"tcp:port={port}:interface={interface}:backlog=2048"],
            websocket_max_message_size=MAX_SOCKET_MESSAGE,
            websocket_max_frame_size=MAX_SOCKET_MESSAGE,
            application_close_timeout=30,
            server_name="spiderhub",
        )
        self.on_listening = on_listening
        self.failure: BaseException | None = None
        self._ports: list[Any] = []

    def listen_success(self, port: Any) -> None:
        self._ports.append(port)
        build = self.http_factory.buildProtocol

        def build_bounded(address: Any) -> Any:
            channel = build(address)
            channel.requestFactory = BoundedRequest
            return channel

        self.http_factory.buildProtocol = build_bounded
        self.http_factory.timeOut = IDLE_HTTP_SECONDS
        self.ws_factory.protocol = BoundedSocket
        # Daphne has yet to make its own loop the current one.
        twisted_loop.call_soon(self._listening, port)

    def _listening(self, port: Any) -> None:
        self.on_listening(port.getHost().port)

    def listen_error(self, failure: Any) -> None:
        self.failure = getattr(failure.value, "socketError", failure.value)
        self.stop()

    def kill_all_applications(self) -> Deferred[None]:
        """Daphne would cut off the requests in hand. Sockets are cut off: their clients resend to the next worker."""
        return Deferred.fromFuture(twisted_loop.create_task(self._drain()))

    async def _drain(self) -> None:
        for port in self._ports:
            port.stopListening()
        if requests := self._running(WebRequest):
            await asyncio.wait(requests, timeout=DRAIN_SECONDS)
        applications = self._running(object)
        for application in applications:
            application.cancel()
        await asyncio.gather(*applications, return_exceptions=True)
        # Replies are written out on a later turn of the loop.
        await asyncio.sleep(0.05)

    def _running(self, kind: type) -> list[asyncio.Future[None]]:
        applications = (
            at.get("application_instance") for each, at in self.connections.items() if isinstance(each, kind)
        )
        return [application for application in applications if application and not application.done()]
