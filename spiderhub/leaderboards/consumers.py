"""Boards as results land: a deal's first page for programs, and what the site's own pages show of any board."""

import asyncio
import logging
import time
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from typing import ClassVar

import msgspec

from spiderhub.core import metrics
from spiderhub.core.database import in_database
from spiderhub.deals.models import Deal
from spiderhub.leaderboards import live
from spiderhub.leaderboards.boards import Board
from spiderhub.leaderboards.storage import board_topic
from spiderhub.realtime.feeds import TOLD_AT_ONCE, FeedSocket, Snapshot
from spiderhub.realtime.pages import PageSocket, WatchCommand
from spiderhub.realtime.pubsub import pubsub
from spiderhub.realtime.sockets import to_text

logger = logging.getLogger(__name__)

LANDED = 10
REST_SECONDS = 0.5
PAGES_PER_LOAD = 1000


class BoardSocket(FeedSocket[str]):
    """Every watcher gets the same text, so a result costs one load and one encoding however many watch."""

    kind = "board"
    refresh_seconds = 20

    @classmethod
    def load(cls, argument: str) -> Snapshot[str]:
        board = Board.of_deal(Deal.objects.by_id(argument))
        message = {
            "type": "board",
            "total": board.total,
            "entries": [row.deal_reply() for row in board.rows()],
            "landed": [row.deal_reply() for row in board.latest(LANDED)],
        }
        return Snapshot(to_text(message), [board_topic(argument)])

    def render(self, content: str) -> str:
        return content


class _Next(msgspec.Struct, tag="next"):
    """The page has shown this board's last update, and is ready for another."""

    name: str
    keys: frozenset[str] = frozenset()


@dataclass(eq=False)
class _Follower:
    socket: "PageAndBoardsSocket"
    watch: live.Watch
    keys: frozenset[str]
    ready: bool = True
    outdated: bool = False

    def on_change(self, version: int = 0) -> None:
        self.outdated = True
        self.socket.queue_if_due(self)


class PageAndBoardsSocket(PageSocket):
    """Also pushes the boards in a page's ticket. Each update waits for a `next`, so a hidden page gets only one."""

    commands = PageSocket.commands | _Next

    _due: ClassVar[dict[_Follower, None]] = {}
    _pusher: ClassVar[asyncio.Task[None] | None] = None

    async def opened(self) -> None:
        await super().opened()
        self._followers: dict[str, _Follower] = {}
        self._following = self.cleanup.enter_context(ExitStack())

    def watch(self, command: WatchCommand, since: float, topics: list[str], boards: Sequence[object] = ()) -> None:
        super().watch(command, since, topics)
        self._following.close()
        self._following.callback(self._followers.clear)
        for watch in msgspec.convert(boards, list[live.Watch]):
            follower = self._followers[watch.name] = _Follower(self, watch, command.keys)
            pubsub.subscribe(topic := board_topic(watch.board), follower.on_change)
            self._following.callback(pubsub.unsubscribe, topic, follower.on_change)
            self._following.callback(self._due.pop, follower, None)
            if pubsub.may_have_changed(topic, since):
                follower.on_change()

    async def obey(self, command: object) -> None:
        if not isinstance(command, _Next):
            await super().obey(command)
        elif follower := self._followers.get(command.name):
            follower.keys, follower.ready = command.keys, True
            self.queue_if_due(follower)

    def queue_if_due(self, follower: _Follower) -> None:
        if follower.ready and follower.outdated:
            self._due[follower] = None
            if PageAndBoardsSocket._pusher is None or PageAndBoardsSocket._pusher.done():
                PageAndBoardsSocket._pusher = asyncio.create_task(self._push_in_turn())

    @classmethod
    async def _push_in_turn(cls) -> None:
        """One board at a time, and resting for half of the time at least, so that moves come first."""
        while cls._due:
            began, boards = time.monotonic(), dict.fromkeys((each.watch.board, each.watch.filters) for each in cls._due)
            for board in boards:
                if followers := [each for each in cls._due if (each.watch.board, each.watch.filters) == board]:
                    await cls._push(followers[:PAGES_PER_LOAD])
            await asyncio.sleep(max(REST_SECONDS, time.monotonic() - began))

    @classmethod
    async def _push(cls, followers: list[_Follower]) -> None:
        for follower in followers:
            follower.ready = follower.outdated = False
            del cls._due[follower]
        metrics.FEED_LOADS.labels(cls.kind).inc()
        try:
            updates = await in_database(live.updates_for, [live.Watcher(each.watch, each.keys) for each in followers])
        except Exception as error:
            logger.warning("A live board could not be loaded", exc_info=error)
            updates = [None] * len(followers)
        for told, (follower, update) in enumerate(zip(followers, updates, strict=True), 1):
            socket = follower.socket
            # Its page may have closed meanwhile, or sent a newer ticket.
            if socket._followers.get(follower.watch.name) is not follower:
                continue
            if update:
                socket.soon(socket.say(to_text(update)))
            else:
                socket.outdate(board_topic(follower.watch.board))
            if not told % TOLD_AT_ONCE:
                await asyncio.sleep(0)
