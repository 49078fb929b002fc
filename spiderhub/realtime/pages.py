"""Live pages. A page names the topics that would change it, is told when one has, and fetches itself again.

However many pages are open, a worker tells only `PAGES_PER_SECOND` of them a second, and topics take turns, so an
invitation never waits behind the watchers of a busy board.
"""

import asyncio
import time
from collections.abc import Collection
from contextlib import ExitStack
from datetime import datetime
from functools import partial
from typing import ClassVar, NamedTuple

import msgspec
from django.core import signing

from spiderhub.realtime.feeds import PONG, SOCKETS_PER_ADDRESS, Ping
from spiderhub.realtime.pubsub import pubsub
from spiderhub.realtime.sockets import Socket, to_text

PAGES_PER_SECOND = 10
READING_SECONDS = 1
"""A change may have come this long before a page's ticket was made, and still after the page read the database."""

_CHANGED = to_text({"type": "changed"})


class Live(NamedTuple):
    """What would change a page, which its view puts in the context as `live`. Its reader can see the topics."""

    topics: Collection[str] = ()
    moments: Collection[datetime | None] = ()


def ticket_for(topics: Collection[str]) -> str:
    """Lets whoever has it hear of the next change to these topics."""
    return signing.Signer(salt=__name__).sign_object([time.time() - READING_SECONDS, sorted(topics)], compress=True)


class _Watch(msgspec.Struct, tag="watch"):
    ticket: str


class PageSocket(Socket):
    """Answers each `watch` with at most one `changed`, so a page that nobody looks at costs nothing."""

    kind = "page"

    _outdated: ClassVar[dict[str, dict["PageSocket", None]]] = {}
    """For each topic in its turn, the pages that have yet to be told, oldest first."""
    _teller: ClassVar[asyncio.Task[None] | None] = None

    async def opened(self) -> None:
        self.count_against(self.network, SOCKETS_PER_ADDRESS)
        self._watching = self.cleanup.enter_context(ExitStack())

    async def command(self, text: str) -> None:
        try:
            command = msgspec.json.decode(text, type=Ping | _Watch)
            if isinstance(command, _Watch):
                self._watch(*signing.Signer(salt=__name__).unsign_object(command.ticket))
            else:
                await self.say(PONG)
        except (msgspec.DecodeError, RecursionError, signing.BadSignature):
            await self.refuse("malformed")

    def _watch(self, since: float, topics: list[str]) -> None:
        self._watching.close()
        for topic in topics:
            pubsub.subscribe(topic, listener := partial(self._queue, topic))
            self._watching.callback(pubsub.unsubscribe, topic, listener)
            self._watching.callback(self._unqueue, topic)
            if pubsub.may_have_changed(topic, since):
                self._queue(topic)

    def _queue(self, topic: str, version: int = 0) -> None:
        self._outdated.setdefault(topic, {})[self] = None
        if PageSocket._teller is None or PageSocket._teller.done():
            PageSocket._teller = asyncio.create_task(self._tell_in_turn())

    def _unqueue(self, topic: str) -> None:
        (pages := self._outdated.get(topic, {})).pop(self, None)
        if not pages:
            self._outdated.pop(topic, None)

    @classmethod
    async def _tell_in_turn(cls) -> None:
        while cls._outdated:
            topic = next(iter(cls._outdated))
            cls._outdated[topic] = pages = cls._outdated.pop(topic)
            page = next(iter(pages))
            page._watching.close()
            page.soon(page.say(_CHANGED))
            await _rest()


async def _rest() -> None:
    await asyncio.sleep(1 / PAGES_PER_SECOND)
