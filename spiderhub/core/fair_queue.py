"""A fair-share queue in front of a process pool: whoever has lately used the most time waits longest.

Hints, deals, casual deals and long replays each have one. Reviews and lessons are queued in the database instead, and
are picked by the same rule.
"""

import threading
import time
from collections import Counter, OrderedDict
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import Future
from itertools import filterfalse, islice
from typing import TypeVar

from django.db import connection

from spiderhub.core.askers import Asker
from spiderhub.core.errors import Refused

T = TypeVar("T")

LIGHT_SECONDS = 0.1
"""Less use than this counts as none, so that a stream of new identities cannot keep a light user waiting."""
HEAVY_SHARE = 0.1
"""A player is heavy once their use is this much of its half-life."""
COMPARED_AT_ONCE = 100
"""A longer queue is looked through this many askers at a time, so that a turn costs the same however long it is."""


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

    def lightest(self, askers: Iterable[Asker]) -> Asker:
        """The address that has used the least time, then its player who has. Ties go by order."""
        self._fade()
        return min(askers, key=self._weight)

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
    """A place in a queue. `with` waits for it, or raises `busy`, and charges for the time inside."""

    def __init__(self, queue: "FairQueue", asker: Asker) -> None:
        self.queue, self.asker, self.began = queue, asker, 0.0
        self.granted: Future[None] = Future()

    def __enter__(self) -> None:
        self.granted.result()

    def __exit__(self, *error: object) -> None:
        self.queue.leave(self)


class FairQueue:
    """Gives `at_once` turns, each to whoever has lately used least.

    If there are several turns, one player never holds them all, and nor do the heavy players together. Past
    `most_waiting`, whoever has most places loses their newest.
    """

    def __init__(self, *, at_once: int, most_waiting: int, half_life: float = 5) -> None:
        self.at_once, self.most_waiting, self.usage = at_once, most_waiting, Usage(half_life)
        self.waiting = 0
        self._lock = threading.RLock()
        self._lines: OrderedDict[Asker, dict[Turn, None]] = OrderedDict()
        self._running: list[Turn] = []

    def submit(self, asker: Asker, work: Callable[[], T]) -> Future[T]:
        """Do `work` in the asker's turn, on a thread that starts only then. The result is `busy` if they lose it."""
        turn, outcome = self.turn(asker), Future[T]()
        outcome.set_running_or_notify_cancel()

        def run() -> None:
            try:
                with turn:
                    value = work()
            except Exception as error:
                outcome.set_exception(error)
            else:
                outcome.set_result(value)

        turn.granted.add_done_callback(lambda _: _on_a_thread(run))
        return outcome

    def turn(self, asker: Asker) -> Turn:
        """Join the queue now. Raises `busy` if it is full and nobody has more places in it."""
        turn = Turn(self, asker)
        with self._lock:
            self._lines.setdefault(asker, {})[turn] = None
            self.waiting += 1
            self._grant()
            if self.waiting > self.most_waiting:
                places = {each: len(line) for each, line in self._lines.items()}
                self._remove(loser := next(reversed(self._lines[greediest(places, asker)])))
                if loser is turn:
                    raise Refused("busy")
                loser.granted.set_exception(Refused("busy"))
        return turn

    def leave(self, turn: Turn) -> None:
        """End a turn, or give up the wait for it. Leaving again does nothing."""
        with self._lock:
            if turn in self._running:
                self._running.remove(turn)
                self.usage.add(turn.asker, time.monotonic() - turn.began)
                self._grant()
            elif turn in self._lines.get(turn.asker, ()):
                self._remove(turn)

    def _grant(self) -> None:
        while len(self._running) < self.at_once and (compared := list(islice(self._eligible(), COMPARED_AT_ONCE))):
            asker = self.usage.lightest(compared)
            # The chosen go to the back, so that equals take turns. So do the others, if more are waiting unseen.
            for each in [*(compared if len(compared) == COMPARED_AT_ONCE else ()), asker]:
                self._lines.move_to_end(each)
            self._remove(turn := next(iter(self._lines[asker])))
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
        del self._lines[turn.asker][turn]
        self.waiting -= 1
        if not self._lines[turn.asker]:
            del self._lines[turn.asker]


def _on_a_thread(work: Callable[[], None]) -> None:
    def run() -> None:
        work()
        connection.close()

    threading.Thread(target=run, daemon=True).start()
