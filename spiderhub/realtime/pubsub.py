"""Pub/sub within this process, and with the others through Redis.

A notification is a topic and a version, never the data. It follows the commit, is coalesced and may be lost, so
subscribers also poll now and then. Each process has one subscription to the channel layer, and no socket has any:
sockets open and play while Redis is down.
"""

import asyncio
import logging
import threading
import time
from collections.abc import Callable
from typing import Any

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.conf import settings
from django.db import transaction

from spiderhub.core import metrics
from spiderhub.core.ids import new_id

logger = logging.getLogger(__name__)

Listener = Callable[[int], None]

COALESCE_SECONDS = 0.1
LAYER_TIMEOUT_SECONDS = 2
REMEMBERED_TOPICS = 20_000
_GROUP = "changes"


def job_topic(name: str) -> str:
    return f"job:{name}"


class PubSub:
    def __init__(self) -> None:
        self._id = new_id()
        self._listeners: dict[str, set[Listener]] = {}
        self._lock = threading.Lock()
        self._pending: dict[str, int] = {}
        self._outbox: dict[str, int] = {}
        self._heard: dict[str, float] = {}
        self._heard_since = 0.0
        self._has_outgoing = asyncio.Event()
        self._loop: asyncio.AbstractEventLoop | None = None
        self._tasks: list[asyncio.Task[None]] = []

    def start(self) -> None:
        """Call on the event loop. Until then nothing is received, and `publish` goes straight to Redis."""
        self._loop, self._heard_since = asyncio.get_running_loop(), time.time()
        self._tasks = [asyncio.create_task(self._send()), asyncio.create_task(self._receive())]

    def subscribe(self, topic: str, listener: Listener) -> None:
        self._listeners.setdefault(topic, set()).add(listener)

    def unsubscribe(self, topic: str, listener: Listener) -> None:
        listeners = self._listeners.get(topic, set())
        listeners.discard(listener)
        if not listeners:
            self._listeners.pop(topic, None)

    def publish(self, topic: str, version: int = 0) -> None:
        """Safe from any thread, and it never fails. In a server or a worker it never blocks."""
        if (loop := self._loop) is None or loop.is_closed():
            if settings.REDIS_URL:
                async_to_sync(self._broadcast)({topic: version})
            return
        with self._lock:
            first = not self._pending
            self._pending[topic] = version
        if first:
            loop.call_soon_threadsafe(loop.call_later, COALESCE_SECONDS, self._flush)

    def publish_on_commit(self, topic: str) -> None:
        transaction.on_commit(lambda: self.publish(topic))

    def wake_job(self, name: str) -> None:
        """After the commit, have this job of `operations/jobs.py` run now, in whichever processes do the jobs."""
        self.publish_on_commit(job_topic(name))

    def may_have_changed(self, topic: str, since: float) -> bool:
        """For a subscriber who comes late. `since` is a `time.time()`."""
        return self._heard.get(topic, self._heard_since) >= since

    def _flush(self) -> None:
        with self._lock:
            changes, self._pending = self._pending, {}
        self._outbox |= changes
        self._has_outgoing.set()
        self._deliver(changes)

    def _deliver(self, changes: dict[str, int]) -> None:
        if len(self._heard) > REMEMBERED_TOPICS:
            self._heard, self._heard_since = {}, time.time()
        self._heard |= dict.fromkeys(changes, time.time())
        for topic, version in changes.items():
            for listener in tuple(self._listeners.get(topic, ())):
                listener(version)

    async def _send(self) -> None:
        while await self._has_outgoing.wait():
            self._has_outgoing.clear()
            changes, self._outbox = self._outbox, {}
            await self._broadcast(changes)

    async def _broadcast(self, changes: dict[str, int]) -> None:
        layer: Any = get_channel_layer()
        try:
            async with asyncio.timeout(LAYER_TIMEOUT_SECONDS):
                await layer.group_send(_GROUP, {"type": "changes", "from": self._id, "changes": changes})
        except Exception:
            metrics.BROADCAST_FAILURES.inc()

    async def _receive(self) -> None:
        layer: Any = get_channel_layer()
        channel, heard = f"changes.{self._id}", True
        while True:
            # Asking for a message is what opens the channel, which must exist before it can join a group.
            arrival = asyncio.create_task(layer.receive(channel))
            try:
                await asyncio.sleep(0)
                await layer.group_add(_GROUP, channel)
                message, heard = await arrival, True
                if message["from"] != self._id:
                    self._deliver(message["changes"])
            except Exception as error:
                if heard:
                    logger.warning("Live updates from other workers have stopped", exc_info=error)
                heard = False
                arrival.cancel()
                await asyncio.gather(arrival, asyncio.sleep(1), return_exceptions=True)


pubsub = PubSub()
