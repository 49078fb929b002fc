"""What an old hand expects of the table: F2, P, the digits on any layout, statistics, and a bar that fits."""

import pytest
from playwright.sync_api import expect

from tests.browser.casual_driver import tally
from tests.browser.checks import PHONE, axe_findings, bot_for
from tests.browser.test_play_looks import OUT_OF_REACH
from tests.server import eventually


def test_f2_deals_a_casual_game_at_once_unless_one_would_be_lost(device):
    casual = device(reduced_motion="reduce").open()
    page, first = casual.page, casual.stored("game")["id"]
    page.keyboard.press("F2")
    second = eventually(lambda: {casual.stored("game")["id"]} - {first}).pop()
    casual.press_button("#stock")
    page.keyboard.press("F2")
    expect(page.get_by_role("button", name="Keep playing")).to_be_focused()
    assert casual.stored("game")["id"] == second
    casual.press_button("#give-up .danger")
    eventually(lambda: casual.stored("game")["id"] != second)


def test_f2_at_a_ranked_table_offers_the_choices_and_ends_nothing(seat):
    me = seat()
    me.table.open(me.game).play([["deal"]])
    me.page.keyboard.press("F2")
    expect(me.page.locator("#new-game")).to_contain_text("This game is kept")
    expect(me.page.locator("#new-game")).to_be_visible()
    assert me.bot.play(me.game, [])["status"] == "playing"


def test_p_pauses_and_resumes(device):
    page = device().open().page
    for _ in range(2):
        page.keyboard.press("p")
        expect(page.locator(".stage.paused")).to_have_count(1)
        page.keyboard.press("p")
        expect(page.locator(".stage.paused, #paused[open]")).to_have_count(0)


def test_every_column_has_its_key_on_azerty_without_shift(device):
    page = device().open().page
    for column, sign in enumerate("&é\"'(-è_çà"):
        page.locator("body").dispatch_event("keydown", {"key": sign, "code": f"Digit{(column + 1) % 10}"})
        expect(page.locator(".pile").nth(column)).to_have_attribute("aria-pressed", "true")
        page.keyboard.press("Escape")


@pytest.mark.parametrize("locale", ["en", "hi"])
def test_the_bar_fits_a_phone_either_way_up_in_letters_that_can_be_read(device, locale):
    page = device(**PHONE, locale=locale).open().page
    sizes = "(labels) => labels.map((label) => parseFloat(getComputedStyle(label).fontSize))"
    for width, height in ((360, 640), (640, 360)):
        page.set_viewport_size({"width": width, "height": height})
        expect(page.locator("#pause")).to_be_visible()
        assert page.evaluate(OUT_OF_REACH, ".bar") == []
        assert min(page.locator(".bar dt, .control span").evaluate_all(sizes)) >= 11


def test_statistics_count_games_that_wait_on_the_device_and_follow_a_fresh_start(device, server):
    casual = device(reduced_motion="reduce").open()
    page = casual.page

    def games_in_the_sheet():
        casual.press_button("[data-opens=menu]")
        casual.press_button("[data-opens=statistics]")
        return page.locator("#statistics [data-row=played] td")

    casual.lose()
    eventually(lambda: casual.stored("sent"))
    casual.next_game()
    page.route("**/api/**", lambda route: route.abort())
    casual.lose()
    expect(games_in_the_sheet()).to_have_text(["2", "0", "0"])
    expect(page.locator("#statistics-unsent")).to_be_visible()
    assert axe_findings(page) == []

    with page.expect_navigation():
        page.get_by_role("link", name="start afresh").press("Enter")
    page.unroute("**/api/**")
    expect(page.locator("#games .count")).to_have_text("2")
    page.get_by_text("Start afresh").click()
    page.get_by_role("button", name="Set my statistics to zero").click()
    expect(page.get_by_role("button", name="Count all my games again")).to_be_visible()
    eventually(lambda: (casual.stored("statistics") or {}).get("1", {}).get("played") == 0)
    assert tally(bot_for(page, server)) == (0, 0)
    casual.open()
    expect(games_in_the_sheet()).to_have_text(["0", "0", "0"])
