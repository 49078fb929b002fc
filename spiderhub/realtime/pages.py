"""Live pages. A page names the topics that would change it, is told when one has, and fetches itself again.

However many pages are open, a server tells only `PAGES_PER_SECOND` of them a second, and topics take turns, so an
invitation never waits behind a crowd. Boards change too often for that: `leaderboards/consumers.py` pushes them.

A view names its topics in a `Live`, and `js/shared/live.js` replaces the page's `data-region` parts.
"""

import asyncio
import time
from collections.abc import Collection, Sequence
from contextlib import ExitStack
from datetime import datetime
from functools import partial
from typing import Any, ClassVar, NamedTuple

import msgspec
from django.core import signing
from django.http import HttpRequest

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
    boards: Sequence[object] = ()
    """What it shows of boards, each from `leaderboards.live.watch`. Changes to these are pushed, with no fetch."""


def is_refresh(request: HttpRequest) -> bool:
    """Whether an open page is fetching itself again. It will then show only its regions, and none of the messages."""
    return "X-Live-Refresh" in request.headers


def ticket_for(topics: Collection[str], boards: Sequence[object] = ()) -> str:
    """Lets whoever has it hear of the next change to these topics, and follow these boards."""
    terms = [time.time() - READING_SECONDS, sorted(topics), msgspec.to_builtins(boards)]
    return signing.Signer(salt=__name__).sign_object(terms, compress=True)


class WatchCommand(msgspec.Struct, tag="watch"):
    ticket: str
    keys: frozenset[str] = frozenset()
    """Of the board's rows that the page has."""


class PageSocket(Socket):
    """Answers each `watch` with at most one `changed`, so a page that nobody looks at costs nothing."""

    kind = "page"
    commands: ClassVar[Any] = Ping | WatchCommand

    _outdated: ClassVar[dict[str, dict["PageSocket", None]]] = {}
    """For each topic in its turn, the pages that have yet to be told, oldest first."""
    _teller: ClassVar[asyncio.Task[None] | None] = None

    async def opened(self) -> None:
        self.count_against(self.network, SOCKETS_PER_ADDRESS)
        self._watching = self.cleanup.enter_context(ExitStack())

    async def command(self, text: str) -> None:
        try:
            await self.obey(msgspec.json.decode(text, type=self.commands))
        except (msgspec.DecodeError, RecursionError, signing.BadSignature):
            await self.refuse("malformed")

    async def obey(self, command: object) -> None:
        if isinstance(command, WatchCommand):
            self.watch(command, *signing.Signer(salt=__name__).unsign_object(command.ticket))
        else:
            await self.say(PONG)

    def watch(self, command: WatchCommand, since: float, topics: list[str], boards: Sequence[object] = ()) -> None:
        self._watching.close()
        for topic in topics:
            pubsub.subscribe(topic, listener := partial(self.outdate, topic))
            self._watching.callback(pubsub.unsubscribe, topic, listener)
            if pubsub.may_have_changed(topic, since):
                self.outdate(topic)

    def outdate(self, topic: str, version: int = 0) -> None:
        """Tell the page, in this topic's turn, to fetch itself again."""
        if self not in (pages := self._outdated.setdefault(topic, {})):
            pages[self] = None
            self._watching.callback(self._unqueue, topic)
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
