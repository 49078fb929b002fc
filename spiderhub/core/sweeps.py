"""Background jobs. What is due is kept in the database, so any worker may do it, and none needs cron."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext

from django.db import connection

from spiderhub.core import interpreter, metrics
from spiderhub.core.database import release_connection
from spiderhub.core.errors import Refused

logger = logging.getLogger(__name__)


MOVES_FLOW_SECONDS = 0.25

_bulk_work = threading.Lock()
_last_move = float("-inf")


def note_a_move() -> None:
    global _last_move
    _last_move = time.monotonic()


def moves_are_flowing() -> bool:
    return time.monotonic() - _last_move < MOVES_FLOW_SECONDS


def batch_size(most: int) -> int:
    """Smaller while people are playing, since a move can have to wait for a whole batch."""
    return max(1, most // 4) if moves_are_flowing() else most


@contextmanager
def giving_way() -> Iterator[None]:
    """For one batch of a long job. Batches run one at a time, and while people are playing take half of the time."""
    if connection.in_atomic_block or not moves_are_flowing():
        yield
        return
    interpreter.step_aside()
    with _bulk_work:
        with interpreter.turn():
            began = time.monotonic()
            yield
        time.sleep(min(time.monotonic() - began, MOVES_FLOW_SECONDS))


class Sweep:
    """Runs `job` on a thread of its own: every `seconds`, when woken, and again for as long as it returns true.

    A job that mostly waits for another process is not `bulk`, and does not give way to moves.
    """

    def __init__(
        self, name: str, job: Callable[[], bool], *, seconds: float, rest: float = 0.1, bulk: bool = True
    ) -> None:
        self._name, self._job, self._seconds, self._rest = name, job, seconds, rest
        self._around = giving_way if bulk else nullcontext
        self._woken = threading.Event()

    def start(self) -> None:
        threading.Thread(target=self._run, name=self._name, daemon=True).start()

    def wake(self) -> None:
        self._woken.set()

    def _run(self) -> None:
        while threading.main_thread().is_alive():
            self._woken.clear()
            more = False
            try:
                with self._around():
                    more = self._job()
                release_connection()
            except Refused:
                # Its solver process died, or the server is stopping.
                time.sleep(1)
            except Exception as error:
                metrics.SWEEP_FAILURES.labels(self._name).inc()
                logger.warning("A sweep failed", exc_info=error, extra={"facts": {"sweep": self._name}})
                connection.close()
                time.sleep(1)
            time.sleep(self._rest)
            if not more:
                self._woken.wait(self._seconds)
