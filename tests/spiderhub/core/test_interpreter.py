import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from spiderhub.core import interpreter
from tests.server import PATIENCE, eventually


@pytest.fixture
def threads(monkeypatch):
    monkeypatch.setattr(interpreter, "TURN_SECONDS", PATIENCE)
    with ThreadPoolExecutor(3) as pool:
        yield pool


def test_threads_run_one_at_a_time_in_the_order_that_they_came(threads):
    ran = []
    with interpreter.turn():
        for number in range(3):
            threads.submit(interpreter.turn()(ran.append), number)
            eventually(lambda waiting=number + 1: len(interpreter._waiting) == waiting)
        ran.append("first")
        interpreter.let_others_run()
        assert ran == ["first", 0, 1, 2]


def test_a_thread_that_steps_aside_holds_nobody_up(threads):
    with interpreter.turn():
        interpreter.step_aside()
        assert threads.submit(interpreter.turn()(str), 1).result(PATIENCE / 2) == "1"


def test_a_turn_that_overruns_ends_and_does_not_end_the_next(threads, monkeypatch):
    monkeypatch.setattr(interpreter, "TURN_SECONDS", 0.01)
    began, done = threading.Event(), threading.Event()
    with interpreter.turn():
        threads.submit(interpreter.turn()(lambda: (began.set(), done.wait(PATIENCE))))
        assert began.wait(PATIENCE)
    assert interpreter._holder
    done.set()
