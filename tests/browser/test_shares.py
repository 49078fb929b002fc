"""Sharing a result, and what its link does for whoever gets it, on phones."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.checks import PHONE, axe_findings, become, bot_for, scrolls_sideways
from tests.browser.table_driver import Table
from tests.server import Bot, eventually

SHEET = "navigator.share = async ({ text }) => { window.shared = text; }"
LATE_SHEET = """navigator.share = async ({ text }) => {
  if (!window.refused) throw (window.refused = new DOMException("Too long after the tap", "NotAllowedError"));
  window.shared = text;
}"""


def name_and_share(page, name):
    expect(page.locator("#share")).to_be_visible()
    page.locator("#share").press("Enter")
    page.locator("#ask-name input").fill(name)
    page.keyboard.press("Enter")


def link_shared(page):
    return eventually(lambda: page.evaluate("window.shared")).split("\n")[-1]


def test_a_stranger_holds_a_shared_dailys_cards_after_one_tap_and_befriends_its_sender(visitor, server):
    sender, stranger, bot = visitor(**PHONE), visitor(**PHONE), Bot(server.url)
    game = bot.start(suits=1, daily="today")
    bot.play(game, [["deal"], ["resign"]])
    become(sender, bot)
    sender.add_init_script(LATE_SHEET)
    Table(sender).open(game)
    name_and_share(sender, "Meera of the daily")
    sender.locator(".question", has_text="ready to send").get_by_role("button", name="Share").click()
    link = link_shared(sender)
    sender.goto("/")

    stranger.goto(link)
    expect(stranger.locator("h1")).to_have_text("Meera of the daily 0 runs, 0 turned")
    expect(stranger.locator("#shared .button")).to_be_in_viewport(ratio=1)
    assert (axe_findings(stranger), scrolls_sideways(stranger)) == ([], False)
    stranger.get_by_role("button", name="Play the same cards").tap()
    expect(stranger.locator("#cards .card[data-card]")).to_have_count(10)
    own = bot_for(stranger, server).get(f"/api/games/{stranger.url.split('/')[-2]}").json()
    assert (own["deal"]["id"], own["ranked"]) == (game["deal"]["id"], True)

    bot_for(stranger, server).play(own, server.winning_line(game["deal"]["id"]))
    expect(stranger.locator("#result-sender")).to_contain_text("You beat Meera of the daily")
    stranger.get_by_role("button", name="Add Meera of the daily as a friend").tap()
    expect(stranger.get_by_text("You and Meera of the daily are now friends.")).to_be_visible()

    sender.get_by_role("link", name=re.compile("Friends.*1 new friend")).tap()
    expect(sender.get_by_text("played through your link")).to_be_visible()
    sender.goto(link)
    sender.get_by_role("button", name="Stop sharing").tap()
    expect(sender.get_by_text("That link no longer works")).to_be_visible()
    assert bot.get(link.removeprefix(server.url)).status_code == 404


def test_a_casual_game_is_sent_once_it_reaches_the_site_and_played_against(device):
    sender, receiver = device(**PHONE), device(**PHONE)
    sender.page.add_init_script(SHEET)
    sender.open().page.route("**/api/casual/games", lambda route: route.abort())
    sender.lose()
    sender.page.locator("#result summary").press("Enter")
    sender.press_button("#share")
    expect(sender.page.get_by_text("This game has yet to reach the site")).to_be_visible()
    sender.page.unroute("**/api/casual/games")
    name_and_share(sender.page, "Meera at ease")
    link, page = link_shared(sender.page), receiver.page

    receiver.open("/play/?suits=2").press_button("#stock")
    in_progress = receiver.stored("game")["id"]
    page.goto(link)
    page.get_by_role("link", name="Play the same cards").tap()
    expect(page.locator("#give-up")).to_be_visible()
    assert receiver.stored("game")["id"] == in_progress
    page.locator("#give-up .danger").click()
    expect(page.locator("#target")).to_contain_text(re.compile("To beat: 0 runs, 0 turned.*Meera at ease"))
    assert receiver.stored("game")["deal"]["deck"] == sender.stored("game")["deal"]["deck"]

    page.reload()
    expect(page.locator("#target")).to_be_visible()
    held = []
    page.route("**/sender/", lambda route: held.append(route))
    receiver.lose()
    eventually(lambda: page.wait_for_timeout(0) or held)
    before = page.locator("#next-game").bounding_box()
    held[0].continue_()
    page.unroute("**/sender/")
    expect(page.get_by_text("You drew with Meera at ease")).to_be_visible()
    expect(page.get_by_role("link", name="Compare the two games")).to_be_visible()
    assert page.locator("#next-game").bounding_box() == pytest.approx(before, abs=1)
    page.get_by_role("button", name="Add Meera at ease as a friend").tap()
    expect(page.get_by_text("You and Meera at ease are now friends.")).to_be_visible()
