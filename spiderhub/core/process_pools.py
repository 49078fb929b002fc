"""A process pool for each kind of search, so that a long search never stands in front of a short one."""

import asyncio
import multiprocessing
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import Any, ClassVar, TypeVar

from spiderhub.core import metrics, pool_process
from spiderhub.core.errors import Refused
from spiderhub.core.fair_queue import FairQueue
from spiderhub.core.sweeps import Sweep

T = TypeVar("T")

IDLE_SECONDS = 60
"""A process that has loaded the coach is larger than the server itself."""


class ProcessPool:
    """Low-priority processes. They start on first use and again after one dies, and end when idle unless `kept`.

    A job that is done for a player first takes a turn in `queue`, which has one for each process.
    """

    all: ClassVar[list["ProcessPool"]] = []

    def __init__(
        self, name: str, *, processes: int, niceness: int, most_waiting: int = 0, half_life: int = 5, kept: bool = False
    ) -> None:
        self.name, self.processes, self._niceness, self.kept = name, processes, niceness, kept
        self.queue = FairQueue(at_once=processes, most_waiting=most_waiting, half_life=half_life)
        self._lock = threading.RLock()
        self._executor: ProcessPoolExecutor | None = None
        self._jobs = 0
        self._used_at = 0.0
        self._closed = False
        self.all.append(self)
        metrics.SOLVER_JOBS.labels(name).set_function(lambda: self._jobs + self.queue.waiting)

    def run(self, job: Callable[..., T], *args: Any) -> T:
        """The result of `job`, which is tried again if its process dies. Raises `busy` if that dies too."""
        for _ in range(2):
            try:
                return self.submit(job, *args).result()
            except BrokenProcessPool:
                metrics.SOLVER_DEATHS.labels(self.name).inc()
        raise Refused("busy")

    async def run_async(self, job: Callable[..., T], *args: Any) -> T:
        """`run`, for the event loop."""
        for _ in range(2):
            try:
                return await asyncio.wrap_future(self.submit(job, *args))
            except BrokenProcessPool:
                metrics.SOLVER_DEATHS.labels(self.name).inc()
        raise Refused("busy")

    def retire_if_idle(self) -> None:
        """Let the processes go, and their memory. A later job starts new ones."""
        with self._lock:
            if self._executor and not (self.kept or self._jobs) and time.monotonic() > self._used_at + IDLE_SECONDS:
                self._executor.shutdown(wait=False)
                self._executor = None

    def submit(self, job: Callable[..., T], *args: Any) -> Future[T]:
        """Start `job`, with no second try."""
        with self._lock:
            if self._closed:
                raise Refused("busy")
            try:
                future = (self._executor or self._new_executor()).submit(job, *args)
            except BrokenProcessPool:
                future = self._new_executor().submit(job, *args)
            self._jobs += 1
        future.add_done_callback(self._finished)
        return future

    def _new_executor(self) -> ProcessPoolExecutor:
        # A fork would copy the server's sockets, and locks that other threads hold.
        context = multiprocessing.get_context("spawn")
        self._executor = ProcessPoolExecutor(self.processes, context, pool_process.start, (self._niceness,))
        return self._executor

    def _finished(self, _: Future[Any]) -> None:
        with self._lock:
            self._jobs, self._used_at = self._jobs - 1, time.monotonic()


HINTS = ProcessPool("hints", processes=2, niceness=5, most_waiting=500, kept=True)
REPLAYS = ProcessPool("replays", processes=1, niceness=10, most_waiting=64)
WANTED_DEALS = ProcessPool("wanted_deals", processes=2, niceness=10, most_waiting=100, half_life=60)
CASUAL_DEALS = ProcessPool("casual_deals", processes=1, niceness=11, most_waiting=100, half_life=60)
DEALS_AHEAD = ProcessPool("deals_ahead", processes=1, niceness=17)
REVIEWS = ProcessPool("reviews", processes=1, niceness=10, most_waiting=1, half_life=120)
"""The queues of reviews and of lessons take turns at it."""
BOTS = ProcessPool("bots", processes=1, niceness=9)


def retire_idle() -> bool:
    for pool in ProcessPool.all:
        pool.retire_if_idle()
    return False


sweep = Sweep("idle_processes", retire_idle, seconds=10, bulk=False)


def stop() -> None:
    """End every search now. Python would otherwise wait for them before it exits."""
    for pool in ProcessPool.all:
        with pool._lock:
            pool._closed = True
    for process in multiprocessing.active_children():
        process.terminate()
