"""How a view waits for a process pool without holding one of the few threads that views run on.

`result` raises `Pending`, which ends the view. The server waits on its event loop, and then runs the whole request
again. So a view must wait before it changes anything. Outside a server's request, these functions simply block.
"""

import time
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, TypeVar

from spiderhub.core import askers
from spiderhub.core.errors import Refused
from spiderhub.core.fair_queue import FairQueue, Turn

T = TypeVar("T")

LONGEST_SECONDS = 120
"""Enough for the coach to be compiled on a slow machine."""


class Pending(Exception):
    """Ends a run of the request. Its response is discarded."""


@dataclass
class Request:
    """What a request keeps from one run to the next."""

    began: float = field(default_factory=time.monotonic)
    futures: dict[Hashable, Future[Any]] = field(default_factory=dict)
    turns: dict[FairQueue, Turn] = field(default_factory=dict)
    closed: bool = False
    pending: tuple[Future[Any], float] | None = None
    """What the last run waits for, and the `time.monotonic()` at which it gives up."""

    def close(self) -> None:
        """Give up its places in the queues, once it is answered or cut off."""
        self.closed = True
        for queue, place in list(self.turns.items()):
            queue.leave(place)


current: ContextVar[Request | None] = ContextVar("request", default=None)


def started(key: Hashable, start: Callable[[], Future[T]]) -> Future[T]:
    """What an earlier run of this request started under `key`, or else `start()`. A finished one is given once."""
    futures = (current.get() or Request()).futures
    if not (future := futures.pop(key, None)):
        future = futures[key] = start()
    elif not future.done():
        futures[key] = future
    return future


def result(future: Future[T], seconds: float = LONGEST_SECONDS) -> T:
    """Raises `preparing` if there is none within `seconds` of the request's arrival. The work goes on."""
    if not (request := current.get()):
        wait([future], seconds)
    elif not future.done() and time.monotonic() < request.began + seconds:
        request.pending = future, request.began + seconds
        raise Pending
    if not future.done():
        raise Refused("preparing")
    return future.result()


def pause(seconds: float) -> None:
    """For a view that polls. In a server's request it raises `Pending`, and the next run looks again."""
    if not (request := current.get()):
        time.sleep(seconds)
        return
    request.pending = Future(), time.monotonic() + seconds
    raise Pending


@contextmanager
def turn(queue: FairQueue) -> Iterator[None]:
    """For work that the view does itself, on its own thread, when its turn comes."""
    if not (request := current.get()):
        with queue.turn(askers.current()):
            yield
        return
    if queue not in request.turns:
        request.turns[queue] = queue.turn(askers.current())
    if request.closed:
        # It was cut off during this run, so nothing would come back for the turn.
        request.close()
    result(request.turns[queue].granted)
    with request.turns.pop(queue):
        yield
