"""Runs a few jobs on one thread, each when it is due."""

import logging
import math
import threading
import time
from collections.abc import Callable, Iterable
from typing import NamedTuple

from django.db import close_old_connections, connection

from spiderhub.core import metrics
from spiderhub.core.errors import Refused

logger = logging.getLogger(__name__)


class Job(NamedTuple):
    """`run` does one batch, `every` so many seconds and when woken. If it returns true, it goes on after `rest`."""

    name: str
    run: Callable[[], bool | None]
    every: float
    rest: float = 0.02


class Scheduler(threading.Thread):
    """The job that has been due longest goes next, so a backlog in one only slows the others."""

    def __init__(self, name: str, jobs: Iterable[Job]) -> None:
        super().__init__(name=name, daemon=True)
        self._due = dict.fromkeys(jobs, time.monotonic())
        self._changed = threading.Condition()
        self._stopping = False

    def wake(self, job: Job, seconds: float = 0) -> None:
        with self._changed:
            self._due[job] = min(self._due[job], time.monotonic() + seconds)
            self._changed.notify()

    def stop(self) -> None:
        with self._changed:
            self._stopping = True
            self._changed.notify()

    def run(self) -> None:
        while job := self._next():
            more = False
            try:
                more = bool(job.run())
                close_old_connections()
            except Exception as error:
                connection.close()
                # A refusal means that its solver process died, or that the server is stopping.
                if not isinstance(error, Refused):
                    metrics.SWEEP_FAILURES.labels(job.name).inc()
                    logger.warning("A job failed", exc_info=error, extra={"facts": {"sweep": job.name}})
            self.wake(job, job.rest if more else job.every)

    def _next(self) -> Job | None:
        with self._changed:
            while not self._stopping:
                job = min(self._due, key=self._due.__getitem__)
                if (seconds := self._due[job] - time.monotonic()) <= 0:
                    self._due[job] = math.inf
                    return job
                self._changed.wait(seconds)
        return None
