"""Feeds of data. However many sockets watch one thing, each server loads it once for each change."""

import asyncio
import logging
from collections.abc import Collection
from contextlib import suppress
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

import msgspec

from spiderhub.core import metrics
from spiderhub.core.database import in_database
from spiderhub.core.errors import Refused
from spiderhub.realtime.pubsub import pubsub
from spiderhub.realtime.sockets import Close, Dismissed, Socket, to_text

logger = logging.getLogger(__name__)

T = TypeVar("T")

SOCKETS_PER_ADDRESS = 2000
REST_SECONDS = 0.3
TOLD_AT_ONCE = 25
PONG = to_text({"type": "pong"})


class Snapshot(NamedTuple, Generic[T]):
    """What watchers are shown, and the topics that would change it."""

    content: T
    topics: Collection[str]


class Ping(msgspec.Struct, tag="ping"):
    pass


class FeedSocket(Socket, Generic[T]):
    """Sends `render` of the content at once, and again whenever that changes."""

    refresh_seconds: ClassVar[float]
    """How long a lost notification, or a change that comes with time alone, can go unnoticed."""

    _feeds: ClassVar[dict[tuple[str, str], "_Feed"]] = {}
    _shown = ""
    _dropped = False

    @classmethod
    def load(cls, argument: str) -> Snapshot[T]:
        """Runs on a database thread. Raises `Refused` if there is no such thing."""
        raise NotImplementedError

    def render(self, content: T) -> str:
        raise NotImplementedError

    async def opened(self) -> None:
        self.count_against(self.network, SOCKETS_PER_ADDRESS)
        key = (self.kind, self.argument)
        if not (feed := self._feeds.get(key)):
            feed = self._feeds[key] = _Feed(type(self), self.argument)
        feed.watchers.add(self)
        self.cleanup.callback(self._leave, key)
        if feed.latest:
            await self.show(feed.latest.content)

    def _leave(self, key: tuple[str, str]) -> None:
        feed = self._feeds[key]
        feed.watchers.remove(self)
        if not feed.watchers:
            self._feeds.pop(key).task.cancel()

    async def show(self, content: T) -> None:
        """It never raises: a watcher that cannot be sent to is dropped, and the feed goes on for the others."""
        try:
            if not self._dropped and (text := self.render(content)) != self._shown:
                self._shown = text
                await self.say(text)
        except Exception as error:
            logger.warning("A watcher of a live page was dropped", exc_info=error)
            self._dropped = True
            self.soon(self._drop())

    async def _drop(self) -> None:
        with suppress(Exception):
            await self.close(Close.UNAVAILABLE.value)

    async def command(self, text: str) -> None:
        try:
            msgspec.json.decode(text, type=Ping)
        except (msgspec.DecodeError, RecursionError):
            await self.refuse("malformed")
        else:
            await self.say(PONG)

    async def gone(self) -> None:
        raise Dismissed(Close.NOT_FOUND)


class _Feed:
    def __init__(self, kind: type[FeedSocket[Any]], argument: str) -> None:
        self.watchers: set[FeedSocket[Any]] = set()
        self.latest: Snapshot[Any] | None = None
        self._kind, self._argument = kind, argument
        self._topics: set[str] = set()
        self._changed = asyncio.Event()
        self.task = asyncio.create_task(self._run())

    async def _run(self) -> None:
        try:
            while True:
                self._changed.clear()
                await self._refresh()
                await asyncio.sleep(REST_SECONDS)
                with suppress(TimeoutError):
                    async with asyncio.timeout(self._kind.refresh_seconds):
                        await self._changed.wait()
        finally:
            self._follow(set())

    async def _refresh(self) -> None:
        metrics.FEED_LOADS.labels(self._kind.kind).inc()
        try:
            self.latest = await in_database(self._kind.load, self._argument)
        except Refused:
            self.latest = None
            for watcher in self.watchers:
                watcher.soon(watcher.gone())
        except Exception as error:
            logger.warning("A live page could not be loaded", exc_info=error)
        else:
            self._follow(set(self.latest.topics))
            for told, watcher in enumerate(tuple(self.watchers), 1):
                await watcher.show(self.latest.content)
                # Sending never waits, so moves would stand behind the whole crowd.
                if not told % TOLD_AT_ONCE:
                    await asyncio.sleep(0)

    def _follow(self, topics: set[str]) -> None:
        for topic in self._topics - topics:
            pubsub.unsubscribe(topic, self._on_change)
        for topic in topics - self._topics:
            pubsub.subscribe(topic, self._on_change)
            # A notification may have gone by while the snapshot was loading.
            self._changed.set()
        self._topics = topics

    def _on_change(self, version: int) -> None:
        self._changed.set()
