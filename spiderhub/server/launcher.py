"""Daphne, with the limits that it has no flag for."""

import asyncio
import json
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from daphne.http_protocol import WebRequest
from daphne.server import Server, twisted_loop
from django.conf import settings
from twisted.internet import tcp
from twisted.internet.defer import Deferred

from spiderhub.core.errors import Refused
from spiderhub.core.json_views import most_body_bytes
from spiderhub.core.limits import network_of
from spiderhub.realtime.sockets import asker_in
from spiderhub.server import static, websockets
from spiderhub.server.connections import Connections, most_connections
from spiderhub.server.proxies import is_trusted, with_client_address

MAX_SOCKET_MESSAGE = 4096
LARGE_REPLY_BYTES = 256 * 1024
ACCEPTS_AT_ONCE = 4
"""Twisted would take every connection that is waiting, and moves would wait behind all their handshakes."""
IDLE_HTTP_SECONDS = 150
"""Longer than a proxy keeps an idle connection, so that the proxy is the one to close it."""
DRAIN_SECONDS = 5
"""How long a server that is told to stop waits for the requests in hand. Docker allows it 10."""


class CountedConnection(tcp.Server):
    """A TCP connection, which stays the same object when HTTP gives way to a socket."""

    def __init__(self, connections: Connections, *args: Any) -> None:
        super().__init__(*args)
        peer = str(self.hostname)
        self.connections, self.proxy = connections, is_trusted(peer)
        self.address = peer if self.proxy else network_of(peer)
        connections.opened(self, self.address)

    def connectionLost(self, reason: Any) -> None:
        self.connections.closed(self)
        super().connectionLost(reason)

    def write(self, data: bytes) -> None:
        """Twisted would always buffer it, and ask the event loop when it may be sent, which costs more than sending."""
        if self.connected and not self.disconnecting and not self.unread_bytes():
            sent = self.writeSomeData(data)
            data = data[sent:] if isinstance(sent, int) else data
        if data:
            super().write(data)  # type: ignore[no-untyped-call]

    def writeSequence(self, iovec: Iterable[bytes]) -> None:
        self.write(b"".join(iovec))

    def drop(self) -> None:
        self.abortConnection()  # type: ignore[no-untyped-call]

    def unread_bytes(self) -> int:
        return len(self.dataBuffer) - self.offset + self._tempDataLen


class BoundedRequest(WebRequest):  # type: ignore[misc]
    """Daphne would take in a body of any size before Django could refuse it."""

    _received = 0
    _refused = False

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        # Twisted would parse each form on the event loop, where moves wait, only for Django to parse it again.
        super().__init__(*args, **kwargs, parsePOSTFormSubmission=False)

    def gotLength(self, length: int | None) -> None:
        super().gotLength(0)
        self._connection = connection = self.channel.transport
        self._address = self._forwarded_for() if connection.proxy else connection.address
        connection.connections.idle(connection, self._address)
        self._check(length or 0)

    def handleContentChunk(self, data: bytes) -> None:
        self._received += len(data)
        self._check(self._received)
        if not self._refused:
            super().handleContentChunk(data)

    def process(self) -> None:
        if self._refused:
            return
        self._connection.connections.in_use(self._connection, self._address)
        if self.getHeader(b"upgrade"):
            headers = [(name.lower(), value) for name, each in self.requestHeaders.getAllRawHeaders() for value in each]
            asker = asker_in({"headers": headers})._replace(address=self._address)
            websockets.open_in_turn(self.path, asker, self._process, self._connection.drop)
        else:
            self._process()

    def _process(self) -> None:
        if self._connection.connected:
            super().process()
            # Daphne has passed on a copy, and a request can wait long for its turn.
            if self.content and not self.content.closed:
                self.content.truncate(0)

    def finish(self) -> None:
        connection = self._connection
        connection.connections.idle(connection, connection.address)
        if connection.unread_bytes() > LARGE_REPLY_BYTES:
            connection.connections.sent_much(connection, self._address)
        super().finish()

    def _forwarded_for(self) -> str:
        headers = [(b"x-forwarded-for", value) for value in self.requestHeaders.getRawHeaders(b"x-forwarded-for", [])]
        scope = {"type": "tcp", "client": [self._connection.address], "headers": headers}
        return network_of(with_client_address(scope)["client"][0])

    def _check(self, size: int) -> None:
        if self._refused or size <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            return
        if size <= most_body_bytes(self.channel._path.decode("latin-1")):
            self._connection.connections.sending_much(self._connection, self._address)
            return
        self._refused = True
        body = json.dumps(Refused("too_large").to_json()).encode()
        head = "HTTP/1.1 413 Content Too Large\r\nContent-Type: application/json\r\nConnection: close\r\n"
        self.channel.transport.write(f"{head}Content-Length: {len(body)}\r\n\r\n".encode() + body)
        # Closing at once would reset the connection while the client is still sending, and lose it the answer.
        asyncio.get_event_loop().call_later(1, self.channel.transport.abortConnection)


def _static_or(parse: Callable[[bytes], None], channel: Any, data: bytes) -> None:
    """A new visitor asks for dozens of files, and parsing each request in full would be most of what they cost."""
    between_requests = not (channel.requests or channel._buffer or channel.transport.unread_bytes())
    if between_requests and (reply := static.reply_in_memory(data)):
        channel.resetTimeout()
        channel.transport.write(reply)
    else:
        parse(data)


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
        port.transport = partial(CountedConnection, Connections(most_connections()))
        accept = port.doRead

        def accept_a_few() -> None:
            port.numberAccepts = ACCEPTS_AT_ONCE
            accept()

        port.doRead = accept_a_few
        build = self.http_factory.buildProtocol

        def build_bounded(address: Any) -> Any:
            channel = build(address)
            channel.requestFactory = BoundedRequest
            channel.dataReceived = partial(_static_or, channel.dataReceived, channel._channel)
            return channel

        self.http_factory.buildProtocol = build_bounded
        # Twisted would spell out a line of access log for each request, and then discard it.
        self.http_factory.log = lambda request: None
        self.http_factory.timeOut = IDLE_HTTP_SECONDS
        self.ws_factory.protocol = websockets.BoundedSocket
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
