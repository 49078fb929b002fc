"""Daphne's websocket protocol, held to a share of the event loop and of memory."""

import asyncio
import struct
from collections.abc import Callable
from typing import ClassVar

from autobahn.websocket import protocol as autobahn
from daphne.server import twisted_loop
from daphne.ws_protocol import WebSocketProtocol

from spiderhub.core import sweeps
from spiderhub.core.errors import Refused
from spiderhub.core.fair_queue import Asker, FairQueue
from spiderhub.core.limits import Bucket

MAX_WAITING_COMMANDS = 256
MAX_UNREAD_BYTES = 1024 * 1024
GAME_READ_BYTES, LIVE_READ_BYTES = 512, 128
"""Everything in one read is parsed at once, before any other socket is looked at."""
CHATTER_PER_SECOND = 250
"""Chatter is what changes no game: pings, refused commands, and whatever a live page's socket sends."""
OWN_CHATTER = (0.2, 5)
"""A socket's own rate and burst. Past these it shares `CHATTER_PER_SECOND` with the others that are."""
HANDSHAKE_REST_SECONDS = 0.015
"""A socket's handshake and first messages cost the event loop about a third of this."""

# Autobahn lays out each new socket's settings for a debug log that is off, which is most of what a handshake costs.
vars(autobahn)["pformat"] = lambda settings: ""

_GAME_HANDSHAKES, _LIVE_HANDSHAKES = (FairQueue(at_once=1, most_waiting=5000) for _ in range(2))
_tasks: set[asyncio.Task[None]] = set()


def is_for_a_game(path: bytes) -> bool:
    return path.startswith(b"/ws/games/")


def open_in_turn(path: bytes, asker: Asker, handshake: Callable[[], None], drop: Callable[[], None]) -> None:
    """Sockets open one at a time, and leave the moves room between them. A player's only game needs no such rest."""
    queue = _GAME_HANDSHAKES if is_for_a_game(path) else _LIVE_HANDSHAKES

    async def wait_and_open() -> None:
        try:
            async with queue.turn(asker):
                handshake()
                rests = sweeps.moves_are_flowing() and (queue is _LIVE_HANDSHAKES or queue.has_waiting(asker))
                await asyncio.sleep(HANDSHAKE_REST_SECONDS * rests)
        except Refused:
            drop()

    _tasks.add(task := twisted_loop.create_task(wait_and_open()))
    task.add_done_callback(_tasks.discard)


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
        self._plays = is_for_a_game(self.path)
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
