"""The way from a request to Django's threads and back."""

import asyncio
import threading
from concurrent.futures import Future

import httpx
import pytest
from django.http import HttpResponse
from django.urls import path
from prometheus_client import REGISTRY

from spiderhub import urls
from spiderhub.core import limits, waiting
from spiderhub.core.askers import SERVER
from spiderhub.core.fair_queue import FairQueue
from spiderhub.server import pages
from tests.server import PATIENCE

ONCE = limits.Limit("once", "1/hour", "tries")
world = None


class World:
    def __init__(self):
        self.future, self.go, self.queue = Future(), threading.Event(), FairQueue(at_once=1, most_waiting=100)
        self.runs, self.starts, self.seconds = [], [], PATIENCE
        self.web = httpx.AsyncClient(transport=httpx.ASGITransport(pages.Pages()), base_url="http://testserver")

    def ask(self, address, count=1):
        return [asyncio.create_task(self.web.get(address)) for _ in range(count)]


def waits(request):
    if "limited" in request.GET:
        ONCE.spend("someone")
    future = waiting.started("work", lambda: world.starts.append(None) or world.future)
    world.runs.append(None)
    return HttpResponse(waiting.result(future, world.seconds))


def takes_a_turn(request):
    with waiting.turn(world.queue):
        return HttpResponse("my turn")


def stuck(request):
    world.runs.append(None)
    return HttpResponse(world.go.wait(PATIENCE))


urlpatterns = [
    *(path(f"api/{view.__name__}", view) for view in (waits, takes_a_turn, stuck)),
    path("api/quick", lambda request: HttpResponse("quick")),
    *urls.urlpatterns,
]
pytestmark = [pytest.mark.urls(__name__), pytest.mark.django_db(transaction=True)]


@pytest.fixture(autouse=True)
def _new_world():
    global world
    world = World()
    yield
    world.go.set()


async def until(condition):
    async with asyncio.timeout(PATIENCE):
        while not condition():  # noqa: ASYNC110 (other threads make it true)
            await asyncio.sleep(0.01)


def test_many_more_views_than_threads_wait_while_other_pages_are_served():
    def counted(status):
        labels = {"route": "/api/waits", "method": "GET", "status": status}
        return REGISTRY.get_sample_value("spiderhub_requests_total", labels) or 0

    async def scene():
        asked = world.ask("/api/waits", crowd)
        await until(lambda: len(world.runs) == crowd)
        assert (await world.web.get("/api/quick")).text == "quick"
        assert not any(each.done() for each in asked)
        world.future.set_result("ready")
        assert {answer.text for answer in await asyncio.gather(*asked)} == {"ready"}

    crowd, before = 10 * pages.THREADS, (counted("200"), counted("503"))
    asyncio.run(scene())
    assert (len(world.starts), counted("200"), counted("503")) == (crowd, before[0] + crowd, before[1])


def test_a_request_that_waited_is_charged_once():
    async def scene():
        [asked] = world.ask("/api/waits?limited")
        await until(lambda: world.runs)
        world.future.set_result("ready")
        assert [(await asked).status_code, (await world.web.get("/api/waits?limited")).status_code] == [200, 429]

    asyncio.run(scene())


def test_a_wait_that_is_too_long_is_told_to_come_again_and_logs_no_error(caplog):
    world.seconds = 0.2
    answer = asyncio.run(world.web.get("/api/waits"))
    assert (answer.status_code, answer.json()["code"], len(world.starts)) == (503, "preparing", 1)
    assert (world.future.cancelled(), caplog.records) == (False, [])


def test_views_wait_for_a_turn_without_a_thread_and_one_that_is_cut_off_leaves_the_queue():
    async def scene():
        with world.queue.turn(SERVER):
            gone, *asked = world.ask("/api/takes_a_turn", 3 * pages.THREADS)
            await until(lambda: world.queue.waiting == 3 * pages.THREADS)
            assert (await world.web.get("/api/quick")).text == "quick"
            gone.cancel()
            await until(lambda: world.queue.waiting == len(asked))
        assert {answer.text for answer in await asyncio.gather(*asked)} == {"my turn"}

    asyncio.run(scene())
    assert world.queue.turn(SERVER).granted.done()


def test_a_view_that_is_cut_off_before_it_asks_for_a_turn_leaves_none_behind():
    token = waiting.current.set(request := waiting.Request())
    request.close()
    try:
        with world.queue.turn(SERVER), pytest.raises(waiting.Pending):
            takes_a_turn(None)
    finally:
        waiting.current.reset(token)
    assert world.queue.turn(SERVER).granted.done()


def test_a_rush_holds_bounded_memory_and_probes_pass_it(monkeypatch):
    monkeypatch.setattr(pages, "MAX_BYTES_IN_HAND", (pages.THREADS + 2) * pages.REQUEST_BYTES)

    async def scene():
        asked = world.ask("/api/stuck", pages.THREADS + 2)
        await until(lambda: len(world.runs) == pages.THREADS)
        assert (await world.web.get("/api/quick")).json()["code"] == "busy"
        assert [(await world.web.get(probe)).status_code for probe in ("/healthz", "/readyz")] == [200, 200]
        world.go.set()
        assert {answer.status_code for answer in await asyncio.gather(*asked)} == {200}
        assert (await world.web.get("/api/quick")).text == "quick"

    asyncio.run(scene())
