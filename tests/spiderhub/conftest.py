import itertools
from collections import defaultdict
from functools import cache
from unittest import mock

import pytest
import time_machine
from django.core.cache import caches
from django.db import connections
from django.db.models.signals import post_migrate

from game.solver import shorten, solve
from game.table import lay_out
from spiderhub.accounts.models import Player
from spiderhub.core import fair_queue, limits, process_pools
from spiderhub.deals import proving, stock
from spiderhub.deals.proving import find_gentle, find_quick_win, find_winnable
from spiderhub.play.writer import writer
from tests.server import PATIENCE
from tests.spiderhub.people import NOON, Person
from tests.spiderhub.sockets import Socket, finish_queries


@cache
def proof(suits, number=0):
    """A real proof with little shortening, which is most of a deal's cost."""
    with mock.patch.object(proving, "prove", lambda deck, thorough: _quick_win(lay_out(deck))):
        return find_winnable("secret", f"deal {number}", suits, False)


def _quick_win(table):
    found = solve(table, positions=20_000)
    return shorten(table, found.actions, positions=2000) if found.outcome == "won" else None


@pytest.fixture(autouse=True)
def _fresh_memory():
    for each in caches.all():
        each.clear()
    limits.forget()


@pytest.fixture(autouse=True)
def _quick_deals(request, monkeypatch):
    """Every deal in a test has cards of its own, and is made on the test's own thread and in its transaction."""
    if request.node.get_closest_marker("real_solver"):
        return

    numbers = defaultdict(itertools.count)

    def run(pool, job, *args):
        proves = job in (find_winnable, find_quick_win, find_gentle)
        return proof(args[2], next(numbers[args[2]])) if proves else job(*args)

    monkeypatch.setattr(process_pools.ProcessPool, "run", run)
    monkeypatch.setattr(stock, "RANDOM_IN_STOCK", 4)
    monkeypatch.setattr(stock, "UNSHORTENED_IN_STOCK", 1)
    monkeypatch.setattr(fair_queue, "_on_a_thread", lambda work: work())


@pytest.fixture
def clock():
    """Starts at noon UTC on 25 December 2026, and ticks. It has `shift` and `move_to`."""
    with time_machine.travel(NOON) as traveller:
        yield traveller


@pytest.fixture
def person(db, clock):
    """Makes a visitor, each with cookies and an address of their own."""
    numbers = itertools.count(1)
    return lambda **options: Person(REMOTE_ADDR=f"192.0.2.{next(numbers)}", **options)


@pytest.fixture
def asha(person):
    return person()


@pytest.fixture
def bala(person):
    return person()


@pytest.fixture
def connect(transactional_db):
    """Opens a socket as someone."""
    sockets = []

    def open_socket(person, path, **options):
        sockets.append(Socket(person, path, **options))
        return sockets[-1]

    yield open_socket
    for socket in sockets:
        socket.close()
    finish_queries()
    writer.thread.submit(connections.close_all).result()


@pytest.fixture
def sit(connect):
    """Opens a game's socket, with its first message as `first`."""

    def open_game(person, game):
        socket = connect(person, game["socket"])
        socket.first = socket.reply()
        return socket

    return open_game


@pytest.fixture
def operator(person):
    someone = person()
    someone.force_login(Player.objects.create_superuser("operator", "a long password"))
    return someone


@pytest.fixture(autouse=True)
def _patience_with_the_coach(monkeypatch):
    """On a busy machine, loading it would be taken for compiling."""
    monkeypatch.setattr("spiderhub.play.coach_loading.LOAD_SECONDS", PATIENCE * 10)


@pytest.fixture(scope="session", autouse=True)
def _no_permissions():
    """Django would make them again after each test that commits, at more cost than the test. Operators need none."""
    post_migrate.disconnect(dispatch_uid="django.contrib.auth.management.create_permissions")
