"""Casual play with no server: what the service worker and the device have kept."""

import shutil
import socket
import sys
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from tests.browser.casual_driver import Casual, tally
from tests.browser.checks import bot_for
from tests.browser.tutorial_driver import Tutorial
from tests.outside import ROOT
from tests.server import Server, eventually

VERSION = "document.querySelector('script[src$=\"/shell.js\"]').src.split('/')[4]"
# Only one-suit deals are played to the end here, so the others are spared their proofs.
FILL_THE_POOL = """
from spiderhub.core.ids import new_id
from spiderhub.deals.generation import DealSpec, generate
from tests.game.tables import deck_for
for number in range(20):
    deal = generate(DealSpec(1, number=number), None)
    for suits in (2, 4):
        deal.pk, deal.suits, deal.name = new_id(), suits, DealSpec(suits, number=number).name
        deal.deck = " ".join(deck_for(number, suits))
        deal.save(force_insert=True)
"""


@pytest.fixture(scope="module")
def own_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("data")) as server:
        server.python(FILL_THE_POOL)
        yield server


@pytest.fixture
def site(own_server):
    return own_server if own_server.process else own_server.start()


@contextmanager
def hanging(port):
    with socket.create_server(("127.0.0.1", port)):
        yield


@contextmanager
def bad_gateway(port):
    class Proxy(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_error(502)

    with ThreadingHTTPServer(("127.0.0.1", port), Proxy) as proxy:
        threading.Thread(target=proxy.serve_forever).start()
        try:
            yield
        finally:
            proxy.shutdown()


def test_games_played_with_the_server_stopped_reach_the_statistics_once_each(visitor, site):
    page = visitor(base_url=site.url, service_workers="allow", reduced_motion="reduce")
    table = Casual(page).open()
    table.wait_until_kept()
    first = table.stored("game")["deal"]["id"]
    line = site.winning_line(first)
    eventually(lambda: table.stored("statistics"))
    site.stop(kill=True)
    # A rate is shown from the fifth game.
    table.store("statistics", {"1": {"played": 4, "won": 0}})

    table.play(line[:30])
    midway = table.shown()
    page.reload()
    assert table.saved().shown() == midway
    table.play([["undo"], *line[29:]])
    expect(page.get_by_text("Win rate 20% (1 of 5)")).to_be_visible()
    table.next_game()
    assert table.stored("game")["deal"]["id"] != first
    table.press_button("#hint")
    expect(page.locator("#hint-note")).to_be_visible()
    table.lose()
    expect(page.get_by_text("Win rate 17% (1 of 6)")).to_be_visible()

    site.start()
    page.evaluate("dispatchEvent(new Event('online'))")
    eventually(lambda: not table.waiting())
    expect(page.locator("#result [data-if=winRate]")).to_be_hidden()
    assert tally(bot_for(page, site)) == (2, 1)


def test_addresses_in_a_language_open_the_kept_tables(visitor, site):
    page = visitor(base_url=site.url, service_workers="allow", locale="en")
    table = Casual(page).open("/hi/play/1-suit/")
    table.wait_until_kept()
    site.stop(kill=True)
    table.open("/hi/play/4-suits/")
    expect(page.locator(".bar [data-for-suits='4']")).to_have_text("चार सूट")
    expect(page.locator(".bar [data-for-suits='4']")).to_be_visible()
    for address in ("/hi/", "/hi/play/", "/hi/learn/"):
        table.open(address)
        expect(page.locator("html")).to_have_attribute("lang", "hi")


def test_one_visit_to_the_home_page_is_enough_whatever_becomes_of_the_server(visitor, site):
    page = visitor(base_url=site.url, service_workers="allow", locale="hi")
    table, failed = Casual(page), []
    page.goto("/")
    table.wait_until_kept()
    site.stop(kill=True)
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.on("requestfailed", lambda request: "/static/" in request.url and failed.append(request.url))
    table.open("/")
    expect(page.locator("html")).to_have_attribute("lang", "hi")
    table.press_button("#hint")
    expect(page.locator("#hint-reason")).to_contain_text("।")
    assert failed == []

    dealt = set()
    for _ in range(20):
        page.evaluate("document.querySelector(`[data-new-game='4']`).click()")
        dealt.add(eventually(lambda: {table.stored("game")["deal"]["id"]} - dealt).pop())
    assert len(dealt) == 20

    for outage in (hanging, bad_gateway):
        with outage(site.port):
            page.goto("about:blank")
            table.open("/")


def test_the_tutorial_and_the_statistics_need_no_server(visitor, site):
    page = visitor(base_url=site.url, service_workers="allow", reduced_motion="reduce")
    table = Casual(page)
    page.goto("/")
    table.wait_until_kept()
    site.stop(kill=True)
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    Tutorial(page, keys=True).open("/learn/?next=/play/%3Fsuits%3D2").finish()
    assert table.saved().stored("game")["deal"]["suits"] == 2
    table.lose()
    table.press_button("[data-opens=menu]")
    table.press_button("[data-opens=statistics]")
    expect(page.locator("#statistics [data-row=played] td")).to_have_text(["0", "1", "0"])


def test_an_upgrade_keeps_the_game_and_changes_the_kept_page_only_as_a_whole(visitor, site, tmp_path):
    page = visitor(base_url=site.url, service_workers="allow")
    table = Casual(page).open()
    table.wait_until_kept()
    table.press_button("#stock")
    cards, old, [old_cache] = table.shown(), page.evaluate(VERSION), page.evaluate("caches.keys()")
    site.stop()

    for name in ("frontend", "game", "spiderhub"):
        shutil.copytree(ROOT / name, tmp_path / name)
    shutil.copy(ROOT / "manage.py", tmp_path)
    (tmp_path / "frontend/static/new.txt").write_text("changes the version")
    upgraded = Server(site.data, (sys.executable, str(tmp_path / "manage.py")))
    upgraded.port = site.port
    with upgraded:
        table.open()
        assert (page.evaluate(VERSION), table.shown()) == (old, cards)
        page.evaluate("navigator.serviceWorker.ready.then((each) => each.update()).then(() => {})")
        eventually(lambda: old_cache not in page.evaluate("caches.keys()"))
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    assert table.open().shown() == cards
    assert page.evaluate(VERSION) != old
