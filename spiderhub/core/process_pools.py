"""Three pools of low-priority processes, for the searches that would otherwise hold up the server."""

import multiprocessing
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import Any, TypeVar

from spiderhub.core import metrics, pool_process
from spiderhub.core.errors import Refused
from spiderhub.core.fair_queue import FairQueue

T = TypeVar("T")

IDLE_SECONDS = 60
"""A process that has loaded the coach is larger than the server itself."""


class ProcessPool:
    """Processes start as they are needed and again after one dies, and end when all are idle unless `kept`."""

    def __init__(self, name: str, *, processes: int, niceness: int, kept: bool = False) -> None:
        self.name, self.processes, self._niceness, self.kept = name, processes, niceness, kept
        self._queues: list[FairQueue] = []
        self._lock = threading.RLock()
        self._executor: ProcessPoolExecutor | None = None
        self._jobs = 0
        self._used_at = 0.0
        self._closed = False
        metrics.SOLVER_JOBS.labels(name).set_function(lambda: self._jobs + sum(each.waiting for each in self._queues))

    def new_queue(self, *, at_once: int, most_waiting: int, half_life: float = 5) -> FairQueue:
        """A queue for one kind of work. A pool has a process for every turn, so no kind waits behind another."""
        self._queues.append(FairQueue(at_once=at_once, most_waiting=most_waiting, half_life=half_life))
        return self._queues[-1]

    def run(self, job: Callable[..., T], *args: Any) -> T:
        """The result of `job`, which is tried again if its process dies. Raises `busy` if that dies too."""
        for _ in range(2):
            try:
                return self.submit(job, *args).result()
            except BrokenProcessPool:
                metrics.SOLVER_DEATHS.labels(self.name).inc()
        raise Refused("busy")

    def retire_if_idle(self) -> None:
        """Let the processes go, and their memory. Later work starts new ones."""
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

    def close(self) -> None:
        with self._lock:
            self._closed = True

    def _new_executor(self) -> ProcessPoolExecutor:
        # A fork would copy the server's sockets, and locks that other threads hold.
        context = multiprocessing.get_context("spawn")
        self._executor = ProcessPoolExecutor(self.processes, context, pool_process.start, (self._niceness,))
        return self._executor

    def _finished(self, _: Future[Any]) -> None:
        with self._lock:
            self._jobs, self._used_at = self._jobs - 1, time.monotonic()


HINTS = ProcessPool("hints", processes=2, niceness=5, kept=True)
REQUESTS = ProcessPool("requests", processes=5, niceness=10)
"""For what a request waits for: deals, long replays and pictures."""
JOBS = ProcessPool("jobs", processes=3, niceness=13)
"""One process for each of the job threads that search."""
_POOLS = (HINTS, REQUESTS, JOBS)

HINT_QUEUE = HINTS.new_queue(at_once=2, most_waiting=500)
DEAL_QUEUE = REQUESTS.new_queue(at_once=2, most_waiting=100, half_life=60)
CASUAL_DEAL_QUEUE = REQUESTS.new_queue(at_once=1, most_waiting=100, half_life=60)
REPLAY_QUEUE = REQUESTS.new_queue(at_once=1, most_waiting=64)
PICTURE_QUEUE = REQUESTS.new_queue(at_once=1, most_waiting=100)


def retire_idle() -> None:
    for pool in _POOLS:
        pool.retire_if_idle()


def stop() -> None:
    """End every search now. Python would otherwise wait for them before it exits."""
    for pool in _POOLS:
        pool.close()
    for process in multiprocessing.active_children():
        process.terminate()
