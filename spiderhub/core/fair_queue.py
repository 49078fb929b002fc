"""A queue in which the heavy user is the one who waits. Pages, socket opens, hints, deals and replays each have one."""

import asyncio
import threading
import time
from collections import Counter, deque
from collections.abc import Iterable, Mapping
from concurrent.futures import Future
from itertools import filterfalse
from typing import NamedTuple, Self

from spiderhub.core.errors import Refused

LIGHT_SECONDS = 0.1
"""Less use than this counts as none, so that a stream of new identities cannot keep a light user waiting."""
HEAVY_SHARE = 0.1
"""A player is heavy once their use is this much of its half-life."""


class Asker(NamedTuple):
    """Whom work is done for. `player` is an id or a session key. The visitors at an address, with None, are as one."""

    address: str
    player: int | str | None = None


SERVER = Asker("")


class Usage:
    """The seconds of work lately done for each address and each player. They are halved every `half_life` seconds."""

    def __init__(self, half_life: float) -> None:
        self._half_life, self._halved_at = half_life, time.monotonic()
        self._by_address: dict[object, float] = {}
        self._by_player: dict[object, float] = {}

    def add(self, asker: Asker, seconds: float) -> None:
        self._fade()
        for used, key in ((self._by_address, asker.address), (self._by_player, asker.player or asker)):
            used[key] = used.get(key, 0) + seconds

    def lightest(self, askers: Iterable[Asker]) -> Asker | None:
        """The lightest player at the lightest address, and the first of equals. A player's use follows them about."""
        self._fade()
        return min(askers, key=self._weight, default=None)

    def is_heavy(self, asker: Asker) -> bool:
        return bool(asker.player) and self._by_player.get(asker.player, 0) > HEAVY_SHARE * self._half_life

    def _weight(self, asker: Asker) -> tuple[float, float]:
        own = max(LIGHT_SECONDS, self._by_player.get(asker.player or asker, 0))
        return max(own, self._by_address.get(asker.address, 0)), own

    def _fade(self) -> None:
        if halvings := int((time.monotonic() - self._halved_at) / self._half_life):
            self._halved_at += halvings * self._half_life
            self._by_address, self._by_player = (
                {key: left for key, seconds in used.items() if (left := seconds * 0.5**halvings) > LIGHT_SECONDS / 2}
                for used in (self._by_address, self._by_player)
            )


def greediest(waiting: Mapping[Asker, int], newcomer: Asker) -> Asker:
    """Who loses a place in a full queue: the player with most at the address with most, or in a tie `newcomer`."""
    by_address: Counter[str] = Counter()
    for asker, count in waiting.items():
        by_address[asker.address] += count
    return max(waiting, key=lambda asker: (by_address[asker.address], waiting[asker], asker == newcomer))


class Turn:
    """A place in a queue. `with` or `async with` waits for it, or raises `busy`, and charges for the time inside."""

    def __init__(self, queue: "FairQueue", asker: Asker) -> None:
        self.queue, self.asker = queue, asker
        self.began: float | None = None
        self.granted: Future[None] = Future()
        # Only the queue settles it: a waiter that is cancelled leaves the queue instead.
        self.granted.set_running_or_notify_cancel()

    def __enter__(self) -> Self:
        self.granted.result()
        return self

    def __exit__(self, *error: object) -> None:
        self.queue.leave(self)

    async def __aenter__(self) -> Self:
        try:
            if not self.granted.done():
                await asyncio.wrap_future(self.granted)
        except asyncio.CancelledError:
            self.queue.leave(self)
            raise
        return self.__enter__()

    async def __aexit__(self, *error: object) -> None:
        self.queue.leave(self)


class FairQueue:
    """Gives `at_once` turns, each to whoever has lately used least. Threads and the event loop may share one.

    If there are several turns, one player never holds them all, and nor do the heavy players together. Past
    `most_waiting`, the greediest loses their last place.
    """

    def __init__(self, *, at_once: int, most_waiting: int, half_life: float = 5) -> None:
        self.at_once, self.most_waiting, self.usage = at_once, most_waiting, Usage(half_life)
        self.waiting = 0
        self._lock = threading.Lock()
        self._lines: dict[Asker, deque[Turn]] = {}
        self._running: list[Turn] = []

    def turn(self, asker: Asker) -> Turn:
        """Join the queue now. Raises `busy` if it is full and nobody has more places in it."""
        turn = Turn(self, asker)
        with self._lock:
            self._lines.setdefault(asker, deque()).append(turn)
            self.waiting += 1
            self._grant()
            if self.waiting > self.most_waiting:
                loser = self._lines[greediest({each: len(line) for each, line in self._lines.items()}, asker)][-1]
                self._remove(loser)
                if loser is turn:
                    raise Refused("busy")
                loser.granted.set_exception(Refused("busy"))
        return turn

    def lightest(self, askers: Iterable[Asker]) -> Asker | None:
        with self._lock:
            return self.usage.lightest(askers)

    def has_waiting(self, asker: Asker) -> bool:
        return asker in self._lines

    def leave(self, turn: Turn) -> None:
        with self._lock:
            if turn.began is not None:
                self._running.remove(turn)
                self.usage.add(turn.asker, time.monotonic() - turn.began)
                self._grant()
            elif not turn.granted.done():
                self._remove(turn)

    def _grant(self) -> None:
        while self._lines and len(self._running) < self.at_once and (asker := self.usage.lightest(self._eligible())):
            # To the back, so that equals take turns.
            line = self._lines[asker] = self._lines.pop(asker)
            self._remove(turn := line[0])
            self._running.append(turn)
            turn.began = time.monotonic()
            turn.granted.set_result(None)

    def _eligible(self) -> Iterable[Asker]:
        held = Counter(turn.asker.player for turn in self._running if turn.asker.player)
        at_most = {player for player, count in held.items() if count >= self.at_once - 1}
        heavy = sum(self.usage.is_heavy(turn.asker) for turn in self._running)
        askers = (asker for asker in self._lines if asker.player not in at_most)
        return filterfalse(self.usage.is_heavy, askers) if heavy and heavy >= self.at_once - 1 else askers

    def _remove(self, turn: Turn) -> None:
        self._lines[turn.asker].remove(turn)
        self.waiting -= 1
        if not self._lines[turn.asker]:
            del self._lines[turn.asker]
