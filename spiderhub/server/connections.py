"""Which connection to drop when there are too many. It is always one from the address that holds most."""

import sys
from collections.abc import Hashable
from typing import Protocol

from django.conf import settings

from spiderhub.server.proxies import is_trusted

MAX_IDLE = 1500
MAX_IDLE_PER_ADDRESS = 500
"""Idle connections include those whose request is half sent, which can hold 80 KiB."""
MAX_LARGE_BODIES = 64
"""Half-sent requests that may hold more than that: the logs of very long casual games."""
MAX_UNREAD_BYTES = 64 * 1024 * 1024
"""Of large replies, on all connections together."""
FILES_KEPT_FREE = 300
"""For the database, where each thread holds two files, and for the solver processes."""


class Connection(Hashable, Protocol):
    unread_bytes: int

    def drop(self) -> None: ...


class _Group:
    """Connections by address, the longest unchanged first."""

    def __init__(self) -> None:
        self.address_of: dict[Connection, str] = {}
        self.at: dict[str, dict[Connection, None]] = {}

    def add(self, connection: Connection, address: str) -> None:
        self.discard(connection)
        self.address_of[connection] = address
        self.at.setdefault(address, {})[connection] = None

    def discard(self, connection: Connection) -> None:
        if (address := self.address_of.pop(connection, None)) is not None:
            del self.at[address][connection]
            if not self.at[address]:
                del self.at[address]

    def oldest_of_the_greediest(self) -> Connection:
        most = max(self.at.values(), key=len)
        return next(iter(most))


class Connections:
    """Keeps at most `most` open. A game's socket is never dropped to make room."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._open: set[Connection] = set()
        self._droppable, self._idle, self._unread, self._large = _Group(), _Group(), _Group(), _Group()

    def opened(self, connection: Connection, address: str) -> None:
        self._open.add(connection)
        self.idle(connection, address)
        if len(self._open) > self._most:
            self._drop(self._droppable.oldest_of_the_greediest())

    def idle(self, connection: Connection, address: str) -> None:
        """It has no whole request in hand."""
        if connection not in self._open:
            return
        self._droppable.add(connection, address)
        self._idle.add(connection, address)
        if len(self._idle.at[address]) > MAX_IDLE_PER_ADDRESS and settings.RATE_LIMITS and not is_trusted(address):
            self._drop(next(iter(self._idle.at[address])))
        elif len(self._idle.address_of) > MAX_IDLE:
            self._drop(self._idle.oldest_of_the_greediest())

    def sending_much(self, connection: Connection, address: str) -> None:
        """It is partway through a large body."""
        if connection in self._open:
            self._large.add(connection, address)
            if len(self._large.address_of) > MAX_LARGE_BODIES:
                self._drop(self._large.oldest_of_the_greediest())

    def in_use(self, connection: Connection, address: str) -> None:
        """It has a request in hand, or is a live page's socket."""
        if connection in self._open:
            self._idle.discard(connection)
            self._large.discard(connection)
            self._droppable.add(connection, address)

    def playing(self, connection: Connection) -> None:
        self._droppable.discard(connection)

    def sent_much(self, connection: Connection, address: str) -> None:
        """Sending never waits for the client, so what it does not read stays in memory."""
        self._unread.add(connection, address)
        unread = {each: each.unread_bytes for each in self._unread.address_of}
        for each in [each for each, size in unread.items() if not size]:
            self._unread.discard(each)
        while sum(unread.values()) > MAX_UNREAD_BYTES:
            del unread[dropped := self._unread.oldest_of_the_greediest()]
            self._drop(dropped)

    def closed(self, connection: Connection) -> None:
        self._open.discard(connection)
        for group in (self._droppable, self._idle, self._unread, self._large):
            group.discard(connection)

    def _drop(self, connection: Connection) -> None:
        self.closed(connection)
        connection.drop()


def most_connections() -> int:
    """As many as leave the process the files that it needs."""
    if sys.platform == "win32":
        # Python's select() takes 512 there.
        return 500
    import resource

    files = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
    return sys.maxsize if files == resource.RLIM_INFINITY else max(files - FILES_KEPT_FREE, files // 2)
