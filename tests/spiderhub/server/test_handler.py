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
            self.running.append(request)
            self.go.wait()
        return HttpResponse()


def ask(pages, path="/"):
    return asyncio.ensure_future(HttpCommunicator(pages, "GET", path).get_response(PATIENCE))


async def until(condition):
    async with asyncio.timeout(PATIENCE):
        while not condition():  # noqa: ASYNC110 (other threads make it true)
            await asyncio.sleep(0.01)


@pytest.fixture
def pages(transactional_db):
    yield (stuck := Stuck())
    stuck.go.set()


def test_a_rush_waits_in_a_bounded_line_that_probes_pass(pages, monkeypatch):
    monkeypatch.setattr(handler, "TURN_SECONDS", PATIENCE)
    monkeypatch.setattr(handler, "MAX_IN_LINE", 2)

    async def rush():
        admitted = [ask(pages) for _ in range(handler.TURNS + 2)]
        await until(lambda: (len(pages.running), pages._in_line) == (handler.TURNS, 2))
        assert [(await ask(pages, path))["status"] for path in ("/", "/healthz")] == [503, 200]
        pages.go.set()
        assert {response["status"] for response in await asyncio.gather(*admitted)} == {200}

    asyncio.run(rush())


def test_requests_that_wait_for_something_do_not_hold_up_the_line(pages):
    async def rush():
        asked = [ask(pages) for _ in range(2 * handler.TURNS)]
        await until(lambda: len(pages.running) == len(asked))
        assert not any(request.done() for request in asked)
        pages.go.set()
        await asyncio.gather(*asked)

    asyncio.run(rush())
