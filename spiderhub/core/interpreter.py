"""Pages, what sockets load and sweeps take turns at the interpreter, so that a move contends with one thread at most.

A move gives up the GIL about thirty times on its way to the disk and back. Beside one busy thread it has it again at
once. Beside three, they pass it among themselves, and the move takes over 100 ms whatever the switch interval. They
lose little by going one after another, since only one of them can run Python at a time.
"""

import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection

SWITCH_SECONDS = 0.0002
"""How long a move waits for the GIL each time. Python's own 5 ms would add up to 150."""
TURN_SECONDS = 0.25
"""After this the next thread starts anyway, so one that is slow or blocked holds nobody up for long."""

_changed = threading.Condition()
_waiting: deque[int] = deque()
_holder: int | None = None
_ends_at = 0.0
_here = threading.local()


@contextmanager
def turn() -> Iterator[None]:
    """Wait for the threads that came earlier. Inside another turn, this goes to the back of the queue."""
    outer, _here.taking_turns = getattr(_here, "taking_turns", False), True
    step_aside()
    _take()
    try:
        yield
    finally:
        _here.taking_turns = outer
        step_aside()


def let_others_run() -> None:
    """For a long computation to call every few milliseconds. It never waits with the database's locks held."""
    if getattr(_here, "taking_turns", False) and not connection.in_atomic_block:
        step_aside()
        _take()


def step_aside() -> None:
    """End this thread's turn now, as before a long wait."""
    global _holder
    with _changed:
        if _holder == threading.get_ident():
            _holder = None
            _changed.notify_all()


def _take() -> None:
    global _holder, _ends_at
    with _changed:
        _waiting.append(me := threading.get_ident())
        while _waiting[0] != me:
            _changed.wait()
        while _holder and (left := _ends_at - time.monotonic()) > 0:
            _changed.wait(left)
        _holder, _ends_at = _waiting.popleft(), time.monotonic() + TURN_SECONDS
        _changed.notify_all()
