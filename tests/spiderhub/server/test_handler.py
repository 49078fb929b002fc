import asyncio
import threading

import pytest
from channels.testing import HttpCommunicator
from django.http import HttpResponse

from spiderhub.server import handler
from tests.server import PATIENCE


class Stuck(handler.PageHandler):
    """Its pages wait until they are let go."""

    def __init__(self):
        super().__init__()
        self.go, self.running = threading.Event(), []

    def get_response(self, request):
        if request.path != "/healthz":
            self.running.append(request.path)
            self.go.wait()
        return HttpResponse()


def ask(pages, path="/", session="", body=b""):
    headers = [(b"cookie", f"theme=dark; sessionid={session}".encode())]
    return asyncio.ensure_future(HttpCommunicator(pages, "GET", path, body, headers).get_response(PATIENCE))


async def until(condition):
    async with asyncio.timeout(PATIENCE):
        while not condition():  # noqa: ASYNC110 (other threads make it true)
            await asyncio.sleep(0.01)


@pytest.fixture
def pages(transactional_db):
    yield (stuck := Stuck())
    stuck.go.set()


@pytest.fixture
def looks(monkeypatch):
    """Every view seems to burn CPU. This lists the times that the handler has looked."""
    looks = []
    monkeypatch.setattr(handler, "_cpu_clock_of_this_thread", lambda: lambda: looks.append(None) or len(looks))
    return looks


def test_a_rush_waits_in_a_bounded_queue_that_probes_pass(pages, looks):
    pages.queue.most_waiting = 2

    async def rush():
        admitted = [ask(pages) for _ in range(handler.TURNS + 2)]
        await until(lambda: (len(pages.running), pages.queue.waiting) == (handler.TURNS, 2))
        assert [(await ask(pages, path))["status"] for path in ("/", "/healthz")] == [503, 200]
        pages.go.set()
        assert {response["status"] for response in await asyncio.gather(*admitted)} == {200}

    asyncio.run(rush())


def test_few_large_bodies_wait_at_once_and_small_requests_pass_them(pages):
    pages._large.most_waiting = 1

    async def rush():
        asked = [ask(pages, body=b" " * 70_000) for _ in range(handler.TURNS + 1)]
        await until(lambda: (len(pages.running), pages._large.waiting) == (handler.TURNS, 1))
        assert (await ask(pages, body=b" " * 70_000))["status"] == 503
        asked.append(ask(pages, "/home"))
        await until(lambda: "/home" in pages.running)
        pages.go.set()
        assert {response["status"] for response in await asyncio.gather(*asked)} == {200}

    asyncio.run(rush())


def test_views_that_burn_cpu_keep_their_turns_and_a_bystander_has_one_too(pages, looks):
    async def rush():
        asked = [ask(pages, "/replay", "heavy") for _ in range(48)]
        await until(lambda: len(looks) > 20)
        asked.append(ask(pages, "/home", "bystander"))
        await until(lambda: "/home" in pages.running)
        assert pages.running == ["/replay"] * (handler.TURNS - 1) + ["/home"]
        pages.go.set()
        assert {response["status"] for response in await asyncio.gather(*asked)} == {200}

    asyncio.run(rush())


def test_requests_that_wait_for_something_do_not_hold_up_the_queue(pages):
    async def rush():
        asked = [ask(pages) for _ in range(2 * handler.TURNS)]
        await until(lambda: len(pages.running) == len(asked))
        assert not any(request.done() for request in asked)
        pages.go.set()
        await asyncio.gather(*asked)

    asyncio.run(rush())


def test_a_views_cpu_clock_runs_while_it_computes():
    clock = handler._cpu_clock_of_this_thread()
    before = clock()
    sum(range(5_000_000))
    assert clock() - before > handler.IDLE_CPU_SECONDS
