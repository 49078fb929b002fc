"""Where a casual game leads: its result, its pages on the server, and the way back."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.table_driver import Table
from tests.server import eventually

A_GAMES_PAGE = re.compile(r"/games/\w+/$")
WITHOUT_THE_BADGE = """
document.addEventListener("readystatechange", () => document.getElementById("strict")?.remove());
addEventListener("error", (event) => { event.preventDefault(); window.fault = event.message; });
"""


@pytest.fixture
def lost(device):
    """A casual result whose game the server has."""
    table = device(reduced_motion="reduce").open()
    table.lose()
    eventually(lambda: table.stored("sent"))
    return table


def test_a_casual_game_opens_on_its_own_page_and_can_be_played_on(lost):
    page, cards, address = lost.page, lost.shown(), f"/games/{lost.stored('sent')['game']}/"
    page.goto(address)
    expect(page.locator("#result")).to_contain_text("0 runs")
    assert lost.shown() == cards

    page.goto(f"{address}replay/")
    page.get_by_label("Position in the game").fill("1")
    page.get_by_role("button", name="Play on from here").click()
    expect(page).to_have_url(A_GAMES_PAGE)
    practice = Table(page).saved()
    assert practice.shown() == cards
    practice.play([["deal"]])
    expect(page.locator(".stock-count")).to_have_text("3")


def test_a_missing_part_of_the_page_is_reported_and_the_game_still_plays(seat):
    me = seat()
    me.page.add_init_script(WITHOUT_THE_BADGE)
    me.table.open(me.game).play([["deal"]])
    assert me.bot.play(me.game, [])["seq"] == 1
    assert "The page has no #strict" in me.page.evaluate("window.fault")


def test_going_back_to_a_result_shows_it_and_a_new_visit_deals(lost):
    page, game = lost.page, lost.stored("game")["id"]
    lost.press_button("#result summary")
    with page.expect_navigation(url="**/replay/"):
        page.get_by_role("link", name="Replay").click()
    page.go_back()
    expect(page.locator("#result h2")).to_contain_text("turned")
    expect(page.locator("#result")).to_be_visible()
    assert lost.stored("game")["id"] == game

    page.goto("/robots.txt")
    lost.open()
    expect(page.locator("#result")).to_be_hidden()
    assert lost.stored("game")["id"] != game


def test_a_paused_game_is_still_paused_after_a_reload(device):
    table = device()
    page = table.page
    page.clock.install(time=0)
    table.open()
    page.clock.pause_at(3600)
    table.press_button("#stock")
    page.clock.fast_forward(10_000)
    table.press_button("#pause")
    page.reload()
    expect(page.locator("#paused")).to_be_visible()
    page.clock.fast_forward(60_000)
    page.keyboard.press("Escape")
    expect(page.locator("#cards")).to_have_css("opacity", "1")
    page.clock.fast_forward(5_000)
    expect(page.locator("#clock")).to_have_text("0:15")
    page.reload()
    table.saved().press_button("#stock")
    expect(page.locator("#paused")).to_be_hidden()
    assert len(table.stored("game")["actions"]) == 2


def test_the_browser_is_asked_once_to_keep_its_storage_when_there_is_a_game_to_lose(device):
    table = device()
    table.page.add_init_script("window.asked = 0; navigator.storage.persist = async () => Boolean(++window.asked)")
    assert table.open().page.evaluate("asked") == 0
    table.lose()
    assert table.page.evaluate("asked") == 1
