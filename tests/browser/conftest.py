"""Chromium against a real server."""

from types import SimpleNamespace

import pytest
from playwright.sync_api import expect, sync_playwright

from game import coach
from tests.browser.casual_driver import Casual
from tests.browser.checks import DESKTOP, become, launch_chromium, watch_for_faults
from tests.browser.table_driver import Table
from tests.server import PATIENCE, Bot, Server, eventually
from tests.zones import midday_zone

SEED = "at the table"

expect.set_options(timeout=PATIENCE * 500)


def at_midday(data):
    return Server(data, SPIDERHUB_TIME_ZONE=midday_zone())


def first_gentle_deal(server):
    """Until the server has made it, and loaded the coach, a page would lose patience and do without them."""
    # With no cache, compiling it here can take as long as it needs.
    coach.warm_up()
    bot = Bot(server.url)
    [deal] = eventually(lambda: bot.get("/api/casual/deals?suits=1&gentle=1").json().get("deals"))
    eventually(lambda: bot.post("/api/casual/hints", {"deal": deal["id"], "actions": []}).status_code == 200)
    return deal


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One server for every test, so a test must not count on an empty board for a daily."""
    with at_midday(tmp_path_factory.mktemp("data")) as running:
        running.gentle_deal = first_gentle_deal(running)
        yield running


@pytest.fixture(autouse=True)
def _no_server_error(server):
    """Whichever browser or bot caused it."""
    yield
    assert server.new_errors() == []


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        chromium = launch_chromium(playwright)
        yield chromium
        chromium.close()


@pytest.fixture
def visitor(browser, server):
    """Makes a page for a new visitor, from Playwright's context options. Its faults fail the test."""
    contexts, faults = [], []

    def arrive(**options):
        context = browser.new_context(**{"base_url": server.url, "service_workers": "block", **DESKTOP, **options})
        watch_for_faults(context, faults.append)
        contexts.append(context)
        return context.new_page()

    yield arrive
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def page(visitor):
    return visitor()


@pytest.fixture(scope="session")
def line(server):
    """The win of the one-suit deal that `seat` starts."""
    return server.winning_line(Bot(server.url).start(suits=1, seed=SEED)["deal"]["id"])


@pytest.fixture
def seat(visitor, server):
    """Makes a new player with a ranked game that their page has yet to open."""

    def sit(**options):
        bot, page = Bot(server.url), visitor(**options)
        game = bot.start(suits=1, seed=SEED)
        become(page, bot)
        return SimpleNamespace(bot=bot, game=game, page=page, table=Table(page, touch=options.get("has_touch", False)))

    return sit


@pytest.fixture
def device(visitor):
    """Makes a visitor whose page is given no deals to keep, which spares the server proving sixty."""

    def arrive(**options):
        page = visitor(**options)
        page.context.route("**/api/casual/deals?*count=20", lambda route: route.fulfill(json={"deals": []}))
        return Casual(page, touch=options.get("has_touch", False))

    return arrive
