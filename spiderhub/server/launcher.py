"""Daphne, with what it has no flag for: caps on what a client sends or leaves unread, backpressure, and a drain.

It only subclasses public classes.
"""

import asyncio
import json
import struct
from collections.abc import Callable, Iterable
from typing import Any, ClassVar, cast

from daphne.http_protocol import HTTPFactory, WebRequest
from daphne.server import Server
from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings
from twisted.internet import reactor
from twisted.internet.defer import Deferred
from twisted.internet.error import CannotListenError
from twisted.protocols.policies import ProtocolWrapper, WrappingFactory
from twisted.web.http import HTTPChannel

from spiderhub.api.json_views import MOST_LOG_BYTES
from spiderhub.core.askers import network_of
from spiderhub.core.errors import Refused
from spiderhub.core.limits import Bucket
from spiderhub.server.connections import Connections, most_connections
from spiderhub.server.proxies import client_address, is_trusted

MAX_HEAD_BYTES = 16_000
MAX_MESSAGE_BYTES, MAX_MESSAGE_FRAMES = 4096, 128
MAX_WAITING_COMMANDS = 256
MAX_UNREAD_SOCKET_BYTES = 1024 * 1024
SLICE_BYTES = 512
"""How much of a socket's input is parsed before other sockets are looked at."""
OWN_CHATTER, SHARED_CHATTER_PER_SECOND = (0.2, 5), 250
"""Chatter changes no game: pings, refused commands, and all that a live page sends. Past its own rate and burst, a
socket shares one rate with the others that are."""
IDLE_HTTP_SECONDS = 150
"""Longer than a proxy keeps an idle connection, so that the proxy is the one to close it."""
DRAIN_SECONDS = 5
"""How long a server that is told to stop waits for the requests in hand. Docker allows it 10."""


class Connection(ProtocolWrapper):
    """A TCP connection, which stays the same object when HTTP gives way to a socket."""

    factory: Any
    transport: Any
    wrappedProtocol: Any
    _producer: Any = None
    _backed_up = _refused = False
    unread_bytes = 0
    """What has been written since the client stopped keeping up."""

    def connectionMade(self) -> None:
        peer = self.transport.getPeer().host
        self.proxy, self.all = is_trusted(peer), self.factory.connections
        self.address = peer if self.proxy else network_of(peer)
        self.transport.registerProducer(_Reader(self), True)
        self.all.opened(self, self.address)

    def connectionLost(self, reason: Any = None) -> None:
        self.all.closed(self)
        super().connectionLost(reason)  # type: ignore[no-untyped-call]

    def dataReceived(self, data: bytes) -> None:
        if not self._refused:
            self.wrappedProtocol.dataReceived(data)

    def write(self, data: bytes) -> None:
        if not self._refused:
            self.transport.write(data)
            self.unread_bytes += len(data) * self._backed_up

    def writeSequence(self, data: Iterable[bytes]) -> None:
        self.write(b"".join(data))

    def registerProducer(self, producer: Any, streaming: bool) -> None:
        self._producer = producer

    def loseConnection(self) -> None:
        if not self._refused:
            self.transport.unregisterProducer()
            super().loseConnection()  # type: ignore[no-untyped-call]

    def set_backed_up(self, backed_up: bool) -> None:
        self._backed_up, self.unread_bytes = backed_up, self.unread_bytes * backed_up
        self._producer.pauseProducing() if backed_up else self._producer.resumeProducing()

    def drop(self) -> None:
        self.transport.abortConnection()

    def refuse(self, status: bytes, body: bytes = b"") -> None:
        """Answer a request that is still arriving."""
        head = b"HTTP/1.1 %s\r\nContent-Type: application/json\r\nConnection: close\r\nContent-Length: %d\r\n\r\n"
        self.write(head % (status, len(body)) + body)
        self._refused = True
        # Closing at once would reset the connection while the client is still sending, and lose it the answer.
        asyncio.get_event_loop().call_later(1, self.drop)


class _Reader:
    """Twisted pauses a producer when the client falls behind in reading, and resumes it when all is sent."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def pauseProducing(self) -> None:
        self._connection.set_backed_up(True)

    def resumeProducing(self) -> None:
        self._connection.set_backed_up(False)

    def stopProducing(self) -> None:
        pass


class BoundedChannel(HTTPChannel):
    """Twisted would close the connection at a long header with no answer, which a proxy takes for a dead server."""

    transport: Any
    _head_bytes = 0

    def lineReceived(self, line: bytes) -> None:
        self._head_bytes = self._head_bytes + len(line) if line else 0
        if self._head_bytes > MAX_HEAD_BYTES:
            self.lineLengthExceeded(line)
        else:
            super().lineReceived(line)  # type: ignore[no-untyped-call]

    def lineLengthExceeded(self, line: bytes) -> None:
        self.clearLineBuffer()  # type: ignore[no-untyped-call]
        self.transport.refuse(b"431 Request Header Fields Too Large")


class BoundedRequest(WebRequest):  # type: ignore[misc]
    """Daphne would take in a body of any size before Django could refuse it."""

    _body_bytes = 0

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        # Twisted would parse each form on the event loop, where moves wait, only for Django to parse it again.
        super().__init__(*args, **kwargs, parsePOSTFormSubmission=False)
        self._connection = self.channel.transport

    def gotLength(self, length: int | None) -> None:
        # Given its real length, a large body would go to a temporary file.
        super().gotLength(0)
        forwarded = ",".join(self.requestHeaders.getRawHeaders("x-forwarded-for", []))
        self._address = network_of(client_address(self._connection.getPeer().host, forwarded))
        self._connection.all.idle(self._connection, self._address)
        self._check(length or 0)

    def handleContentChunk(self, data: bytes) -> None:
        self._body_bytes += len(data)
        super().handleContentChunk(data)
        self._check(self._body_bytes)

    def _check(self, size: int) -> None:
        if size > MOST_LOG_BYTES:
            self._connection.refuse(b"413 Content Too Large", json.dumps(Refused("too_large").to_json()).encode())
        elif size > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            self._connection.all.sending_much(self._connection, self._address)

    def process(self) -> None:
        if self._body_bytes <= MOST_LOG_BYTES:
            self._connection.all.in_use(self._connection, self._address)
            super().process()
            # Daphne has passed on a copy, and a request can wait long for a thread.
            if self.content and not self.content.closed:
                self.content.truncate(0)

    def finish(self) -> None:
        self._connection.all.idle(self._connection, self._connection.address)
        if self._connection.unread_bytes:
            self._connection.all.sent_much(self._connection, self._address)
        super().finish()


class BoundedFactory(HTTPFactory):  # type: ignore[misc]
    protocol = BoundedChannel

    def buildProtocol(self, addr: Any) -> Any:
        channel = super().buildProtocol(addr)
        channel.requestFactory, channel.timeOut = BoundedRequest, IDLE_HTTP_SECONDS
        return channel

    def log(self, request: Any) -> None:
        """There is no access log."""


class BoundedSocket(WebSocketProtocol):  # type: ignore[misc]
    """Daphne would queue a client's commands without end. Here the client is left unread, and so made to wait."""

    _resting: ClassVar[set["BoundedSocket"]] = set()
    _plays = False
    _unparsed = b""
    _excess_chatter = 0

    def onConnect(self, request: Any) -> Any:
        self._own_chatter, self._plays = Bucket(*OWN_CHATTER), request.path.startswith("/ws/games/")
        if self._plays:
            self.transport.all.playing(self.transport)
        return super().onConnect(request)

    def dataReceived(self, data: bytes) -> None:
        if self.state != self.STATE_OPEN:
            super().dataReceived(data)
            return
        self._unparsed += data
        if self not in self._resting:
            self._parse_a_slice()

    def _parse_a_slice(self) -> None:
        if has_room := self.application_queue.qsize() < MAX_WAITING_COMMANDS:
            data, self._unparsed = self._unparsed[:SLICE_BYTES], self._unparsed[SLICE_BYTES:]
            super().dataReceived(data)
        if self._unparsed or self._excess_chatter:
            self._resting.add(self)
            seconds = self._excess_chatter * len(self._resting) / SHARED_CHATTER_PER_SECOND
            self._excess_chatter = 0
            self.transport.pauseProducing()
            asyncio.get_event_loop().call_later(seconds if has_room else max(seconds, 0.1), self._rested)

    def _rested(self) -> None:
        self._resting.discard(self)
        if self._unparsed and self.state == self.STATE_OPEN:
            self._parse_a_slice()
        if self not in self._resting:
            self.transport.resumeProducing()

    def check_timeouts(self) -> None:
        # Daphne would take a long rest for the peer's silence, and drop the socket.
        if self not in self._resting:
            super().check_timeouts()

    def _count_chatter(self) -> None:
        self._excess_chatter += not self._own_chatter.take()

    def onPing(self, payload: bytes) -> None:
        self._count_chatter()
        super().onPing(payload)

    def onPong(self, payload: bytes) -> None:
        self._count_chatter()

    # Autobahn's streaming interface. Its own cap on a message counts no frames.

    def onMessageBegin(self, isBinary: bool) -> None:
        self._message, self._frames, self._binary = b"", 0, isBinary

    def onMessageFrameBegin(self, length: int) -> None:
        self._frames += 1
        if len(self._message) + length > MAX_MESSAGE_BYTES or self._frames > MAX_MESSAGE_FRAMES:
            self.dropConnection(abort=True)

    def onMessageFrameData(self, payload: bytes) -> None:
        self._message += payload

    def onMessageFrameEnd(self) -> None:
        pass

    def onMessageEnd(self) -> None:
        if not self._plays:
            self._count_chatter()
        if self.state == self.STATE_OPEN:
            self.onMessage(self._message, self._binary)

    def serverSend(self, content: str | bytes, binary: bool = False) -> None:
        # Daphne learns of a close only once the connection is gone.
        if self.state != self.STATE_OPEN:
            return
        if self._plays and content[:16] in ('{"type":"pong","', '{"type":"refused'):
            self._count_chatter()
        # Autobahn's `sendMessage` lays out debug lines that are never logged, for a tenth of a move's cost.
        self.transport.write(_frame(content.encode() if isinstance(content, str) else content, binary))
        if self.transport.unread_bytes > MAX_UNREAD_SOCKET_BYTES:
            self.dropConnection(abort=True)


def _frame(payload: bytes, binary: bool) -> bytes:
    """One whole message from a server, as in section 5.2 of RFC 6455."""
    first, size = 0x82 if binary else 0x81, len(payload)
    if size < 126:
        return struct.pack("!BB", first, size) + payload
    return (struct.pack("!BBH", first, 126, size) if size < 2**16 else struct.pack("!BBQ", first, 127, size)) + payload


class Launcher(Server):  # type: ignore[misc]
    """Calls `on_listening` on the event loop, with the port. If none can be bound, `run` raises `OSError`."""

    def __init__(self, application: Any, host: str, port: int, on_listening: Callable[[int], None]) -> None:
        async def tracked(scope: Any, receive: Any, send: Any) -> None:
            self._in_hand[task := asyncio.current_task()] = scope["type"]
            try:
                await application(scope, receive, send)
            finally:
                del self._in_hand[task]

        super().__init__(
            tracked,
            endpoints=["see _listen"],
            ready_callable=self._listen,
            application_close_timeout=30,
            server_name="spiderhub",
        )
        # Daphne insists on an endpoint, but would listen there with its own factory.
        self.endpoints: list[str] = []
        self._host, self._port, self._on_listening = host, port, on_listening
        self._in_hand: dict[Any, str] = {}

    def _listen(self) -> None:
        self.ws_factory.protocol = BoundedSocket
        factory: Any = WrappingFactory(BoundedFactory(self))
        factory.protocol, factory.connections = Connection, Connections(most_connections())
        try:
            self._listener = cast(Any, reactor).listenTCP(self._port, factory, 2048, self._host)
        except CannotListenError as error:
            raise error.socketError from None
        asyncio.get_event_loop().call_soon(self._on_listening, self._listener.getHost().port)

    def kill_all_applications(self) -> Deferred[None]:
        """Daphne would cut off the requests in hand. Sockets are cut off: their clients resend to the next server."""
        return Deferred.fromFuture(asyncio.ensure_future(self._drain()))

    async def _drain(self) -> None:
        self._listener.stopListening()
        if requests := [task for task, kind in self._in_hand.items() if kind == "http"]:
            await asyncio.wait(requests, timeout=DRAIN_SECONDS)
        for task in (tasks := list(self._in_hand)):
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        # Replies are written out on a later turn of the loop.
        await asyncio.sleep(0.05)
