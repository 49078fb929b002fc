"""Daphne, with the limits that it has no flag for."""

import asyncio
import json
import struct
from collections.abc import Callable
from functools import partial
from typing import Any, ClassVar

from daphne.http_protocol import WebRequest
from daphne.server import Server, twisted_loop
from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings
from twisted.internet import tcp
from twisted.internet.defer import Deferred

from spiderhub.core.errors import Refused
from spiderhub.core.json_views import most_body_bytes
from spiderhub.core.limits import Bucket, network_of
from spiderhub.server import static
from spiderhub.server.connections import Connections, most_connections
from spiderhub.server.proxies import is_trusted, with_client_address

MAX_SOCKET_MESSAGE = 4096
MAX_WAITING_COMMANDS = 256
MAX_UNREAD_BYTES = 1024 * 1024
LARGE_REPLY_BYTES = 256 * 1024
GAME_READ_BYTES, LIVE_READ_BYTES = 512, 128
"""Everything in one read is parsed at once, before any other socket is looked at."""
CHATTER_PER_SECOND = 250
"""Chatter is what changes no game: pings, refused commands, and whatever a live page's socket sends."""
OWN_CHATTER = (0.2, 5)
"""A socket's own rate and burst. Past these it shares `CHATTER_PER_SECOND` with the others that are."""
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

    def drop(self) -> None:
        self.abortConnection()  # type: ignore[no-untyped-call]

    def unread_bytes(self) -> int:
        return len(self.dataBuffer) - self.offset + self._tempDataLen


class BoundedRequest(WebRequest):  # type: ignore[misc]
    """Daphne would take in a body of any size before Django could refuse it."""

    _received = 0
    _refused = False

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
        if not self._refused:
            self._connection.connections.in_use(self._connection, self._address)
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


def _frame(payload: bytes, binary: bool) -> bytes:
    """One whole message from a server, as in section 5.2 of RFC 6455."""
    first, size = 0x82 if binary else 0x81, len(payload)
    if size < 126:
        return struct.pack("!BB", first, size) + payload
    return (struct.pack("!BBH", first, 126, size) if size < 2**16 else struct.pack("!BBQ", first, 127, size)) + payload


class BoundedSocket(WebSocketProtocol):  # type: ignore[misc]
    """Daphne would queue a client's commands without end. Here the client is made to wait instead."""

    _resting: ClassVar[set["BoundedSocket"]] = set()
    _backed_up = _plays = False
    _excess_chatter = 0
    message_data: list[bytes]

    def onOpen(self) -> None:
        super().onOpen()
        self._plays = self.path.startswith(b"/ws/games/")
        self.transport.bufferSize = GAME_READ_BYTES if self._plays else LIVE_READ_BYTES
        if self._plays:
            self.transport.connections.playing(self.transport)

    def connectionMade(self) -> None:
        self._own_chatter = Bucket(*OWN_CHATTER)
        super().connectionMade()

    def dataReceived(self, data: bytes) -> None:
        """Refusing a ping would cost as much as answering it. So a socket that chatters is left unread for a while."""
        super().dataReceived(data)
        if excess := self._excess_chatter:
            self._excess_chatter = 0
            self._resting.add(self)
            self.transport.pauseProducing()
            twisted_loop.call_later(excess * len(self._resting) / CHATTER_PER_SECOND, self._rested)

    def check_timeouts(self) -> None:
        # Daphne would take a long rest for the peer's silence, and drop the socket.
        if self not in self._resting:
            super().check_timeouts()

    def _rested(self) -> None:
        self._resting.discard(self)
        self._read_on()

    def _read_on(self) -> None:
        if not (self._backed_up or self in self._resting):
            self.transport.resumeProducing()

    def _count_chatter(self) -> None:
        self._excess_chatter += not self._own_chatter.take()

    def onPing(self, payload: bytes) -> None:
        self._count_chatter()
        super().onPing(payload)

    def onPong(self, payload: bytes) -> None:
        self._count_chatter()

    def onMessageEnd(self) -> None:
        """Autobahn would also fire an event for every message, though nothing listens."""
        if not self.failedByMe:
            self.onMessage(b"".join(self.message_data), self.message_is_binary)
        self.message_data = []

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        super().onMessage(payload, isBinary)
        if not self._plays:
            self._count_chatter()
        if not self._backed_up and self.application_queue.qsize() > MAX_WAITING_COMMANDS:
            self._backed_up = True
            self.transport.pauseProducing()

    def serverSend(self, content: str | bytes, binary: bool = False) -> None:
        # Daphne learns of a close only once the connection is gone, and Autobahn would raise at a send meanwhile.
        if self.state in (self.STATE_CLOSING, self.STATE_CLOSED):
            return
        if self._plays and content[:16] in ('{"type":"pong","', '{"type":"refused'):
            self._count_chatter()
        if self.state == self.STATE_CONNECTING:
            self.serverAccept()
        # Autobahn would hold what we send to the limit on what we receive, and frames at several times the cost.
        self.transport.write(_frame(content.encode() if isinstance(content, str) else content, binary))
        if self._backed_up and self.application_queue.qsize() < MAX_WAITING_COMMANDS // 2:
            self._backed_up = False
            self._read_on()
        # Sending never waits for the peer, so what a client does not read would pile up too.
        if self.transport.unread_bytes() > MAX_UNREAD_BYTES:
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
