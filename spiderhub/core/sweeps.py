"""Background jobs. What is due is kept in the database, so any worker may do it, and none needs cron."""

import logging
import threading
import time
from collections.abc import Callable

from django.db import connection

from spiderhub.core import metrics
from spiderhub.core.database import release_connection
from spiderhub.core.errors import Refused

logger = logging.getLogger(__name__)


class Sweep:
    """Runs `job` on a thread of its own: every `seconds`, when woken, and again for as long as it returns true."""

    def __init__(self, name: str, job: Callable[[], bool], *, seconds: float, rest: float = 0.1) -> None:
        self._name, self._job, self._seconds, self._rest = name, job, seconds, rest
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
