"""What every socket shares: the origin check, the limits, and a receive loop with no thread hop."""

import asyncio
import logging
from collections import Counter
from collections.abc import Coroutine
from contextlib import ExitStack
from enum import IntEnum
from typing import Any, ClassVar

import msgspec
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.http.cookie import parse_cookie

from spiderhub.api.bearer import bearer_token
from spiderhub.core import metrics
from spiderhub.core.askers import network_of
from spiderhub.core.database import STORAGE_ERRORS
from spiderhub.core.limits import Bucket
from spiderhub.realtime.pubsub import Listener, pubsub

logger = logging.getLogger(__name__)

COMMANDS_PER_SECOND = 50
COMMAND_BURST = 200
TOO_FAST_PAUSE_SECONDS = 0.002

_encode = msgspec.json.Encoder().encode
_open_by_owner: Counter[object] = Counter()


class Close(IntEnum):
    """Close codes, each named for the refusal that is sent before it."""

    FORBIDDEN = 4401
    NOT_FOUND = 4404
    STALE = 4409
    TOO_MANY_SOCKETS = 4429
    UNAVAILABLE = 4503


class Dismissed(Exception):
    """Ends a socket, with a refusal that says why."""

    def __init__(self, reason: Close) -> None:
        super().__init__(reason)
        self.reason = reason


def to_text(message: object) -> str:
    return _encode(message).decode()


class Socket(AsyncWebsocketConsumer):
    """Subclasses define `opened` and `command`, which run one at a time, and may raise `Dismissed`.

    Channels would subscribe each socket to the channel layer, and wait for a shared thread before each message.
    """

    kind: ClassVar[str]
    _next: asyncio.Future[Any] | None = None
    """The next message, if it is already being waited for."""

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.scope, self.base_send, self._receive = scope, send, receive
        self._headers = {name: value.decode("latin-1") for name, value in scope["headers"]}
        self._open = False
        self._tasks: set[asyncio.Task[None]] = set()
        self._commands = Bucket(COMMANDS_PER_SECOND, COMMAND_BURST)
        await receive()
        # No browser can send a token, and beside one the cookies are ignored.
        if self.token is None and not self._origin_is_ours():
            await self.close()
            return
        await self.accept()
        self._open = True
        with metrics.SOCKETS.labels(self.kind).track_inprogress(), ExitStack() as self.cleanup:
            await self._guarded(self._converse())

    async def _converse(self) -> None:
        await self.opened()
        while (message := await (self._next or self._receive()))["type"] == "websocket.receive" and self._open:
            self._next = None
            if self._commands.take():
                await self.command(message.get("text") or "")
            else:
                await self.refuse("too_fast")
                # The server stops reading from a socket whose commands pile up, so this slows only the sender.
                await asyncio.sleep(TOO_FAST_PAUSE_SECONDS)
        self._open = False

    async def _guarded(self, work: Coroutine[None, None, None]) -> None:
        try:
            await work
            return
        except Dismissed as dismissed:
            reason = dismissed.reason
        except STORAGE_ERRORS:
            reason = Close.UNAVAILABLE
        await self.refuse(reason.name.lower())
        if self._open:
            self._open = False
            await self.close(reason.value)

    async def opened(self) -> None:
        raise NotImplementedError

    async def command(self, text: str) -> None:
        raise NotImplementedError

    def refusal(self, code: str) -> dict[str, object]:
        return {"type": "refused", "code": code}

    async def refuse(self, code: str) -> None:
        metrics.REFUSALS.labels(code).inc()
        await self.say(to_text(self.refusal(code)))

    async def say(self, text: str) -> None:
        if self._open:
            await self.send(text)

    def has_next_command(self) -> bool:
        """For a command that must wait, and asks again and again: whether the client has sent another, or has left."""
        if not self._next:
            self._next = asyncio.ensure_future(self._receive())
            self.cleanup.callback(self._next.cancel)
        return self._next.done()

    def soon(self, work: Coroutine[None, None, None]) -> None:
        """Do `work` beside the commands."""
        task = asyncio.create_task(self._guarded(work))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def subscribe(self, topic: str, listener: Listener) -> None:
        pubsub.subscribe(topic, listener)
        self.cleanup.callback(pubsub.unsubscribe, topic, listener)

    def count_against(self, owner: object, most: int) -> None:
        """Refuse this socket if `owner` already has `most` open on this server."""
        if settings.RATE_LIMITS and _open_by_owner[owner] >= most:
            raise Dismissed(Close.TOO_MANY_SOCKETS)
        _open_by_owner[owner] += 1
        self.cleanup.callback(_count_off, owner)

    @property
    def argument(self) -> str:
        """The id in the socket's path."""
        return str(self.scope["url_route"]["args"][0])

    @property
    def network(self) -> str:
        return network_of((self.scope.get("client") or [""])[0])

    @property
    def cookies(self) -> dict[str, str]:
        return parse_cookie(self._headers.get(b"cookie", "")) if self.token is None else {}

    @property
    def token(self) -> str | None:
        return bearer_token(self._headers.get(b"authorization", ""))

    def _origin_is_ours(self) -> bool:
        host = self._headers.get(b"host", "").lower()
        allowed = [settings.PUBLIC_URL] if settings.PUBLIC_URL else [f"http://{host}", f"https://{host}"]
        return self._headers.get(b"origin", "").lower() in allowed


def _count_off(owner: object) -> None:
    _open_by_owner[owner] -= 1
    if not _open_by_owner[owner]:
        del _open_by_owner[owner]


class NoSuchSocket(Socket):
    kind = "unknown"

    async def opened(self) -> None:
        raise Dismissed(Close.NOT_FOUND)
