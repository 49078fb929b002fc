"""Double taps and clicks. The page's clock is stopped and moved by hand, so the gaps between them are exact."""

import time

import pytest
from playwright.sync_api import expect

from tests.browser.checks import DESKTOP, PHONE
from tests.browser.staged import Staged
from tests.game.tables import draw

either_pointer = pytest.mark.parametrize("screen", [DESKTOP, PHONE], ids=["mouse", "finger"])


def with_time_stopped(me):
    me.page.clock.install()
    me.table.open(me.game)
    me.page.clock.pause_at(time.time() + 600)
    return me


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def tap(me, x, y, *, after=0):
    me.page.clock.run_for(after)
    me.table.press(x, y)
    me.table.release()


@either_pointer
def test_a_double_tap_on_the_stock_deals_once_and_a_later_tap_or_a_key_deals_again(seat, screen):
    me = with_time_stopped(seat(**screen, reduced_motion="reduce"))
    x, y = middle(me.page.locator("#stock"))
    tap(me, x, y)
    expect(me.page.locator(".stock-count")).to_have_text("4")
    tap(me, x + 8, y, after=330)
    tap(me, x, y, after=170)
    me.page.keyboard.type("d")
    me.table.saved()
    assert me.bot.play(me.game, [])["stock"] == 20


@either_pointer
def test_a_double_tap_on_a_card_moves_one_and_quick_play_elsewhere_or_by_dragging_goes_on(seat, screen):
    me = seat(**screen, reduced_motion="reduce")
    staged = Staged(me.page, draw("2H 4H 7S", "9D", "8H", "5C", "TC", "3C"))
    with_time_stopped(me)
    x, y = me.table.point(0)
    tap(me, x, y + 10)
    tap(me, x + 8, y + 10, after=330)
    assert me.table.saved().shown()[0] == ["2H", "4H"]
    me.table.drag(0, 3, 1)
    tap(me, *me.table.point(1))
    tap(me, *me.table.point(0))
    assert (me.table.saved().shown()[:2], staged.game.moves) == ([[], []], 4)


@either_pointer
def test_no_dialog_takes_the_tap_that_opened_it(seat, screen):
    me = seat(**screen)
    me.bot.play(me.game, [["deal"]])
    with_time_stopped(me)
    for name, dialog in (("New game", "#new-game"), ("Restart this deal", "#give-up")):
        spot = middle(me.page.get_by_role("button", name=name))
        tap(me, *spot, after=1000)
        expect(me.page.locator(dialog)).to_be_visible()
        tap(me, *spot, after=600)
        assert me.page.evaluate("([x, y]) => document.elementFromPoint(x, y).className", spot) == "tap-shield"
        expect(me.page.locator(dialog)).to_be_visible()
    assert me.bot.play(me.game, [])["status"] == "playing"


def test_more_brings_its_choices_into_sight_and_a_double_tap_takes_none(seat, line):
    me = seat(**PHONE, reduced_motion="reduce")
    me.bot.play(me.game, line)
    me.page.clock.install()
    expect(me.table.open(me.game).page.locator("#share")).to_be_visible()
    me.page.clock.pause_at(time.time() + 600)
    spot = middle(me.page.locator("#result summary"))
    tap(me, *spot)
    expect(me.page.get_by_role("link", name="Lessons")).to_be_in_viewport(ratio=0.9)
    assert me.page.evaluate("([x, y]) => document.elementFromPoint(x, y).className", spot) == "tap-shield"


def test_a_practice_game_is_not_given_up_unasked_either(seat):
    me = seat()
    me.bot.play(me.game, [["resign"]])
    practice = me.bot.start(deal=me.game["deal"]["id"])
    me.table.open(practice).page.keyboard.press("n")
    me.page.get_by_role("button", name="Resign").click()
    expect(me.page.get_by_text("That cannot be undone")).to_be_visible()
    assert me.bot.play(practice, [])["status"] == "playing"


def test_the_second_half_of_a_double_tap_does_not_reach_the_sheet_for_friends(visitor):
    page = visitor(**PHONE, reduced_motion="reduce")
    page.clock.install()
    page.goto("/")
    page.clock.pause_at(time.time() + 600)
    page.locator("#with-friends").scroll_into_view_if_needed()
    spot = middle(page.locator("#with-friends"))
    page.touchscreen.tap(*spot)
    expect(page.locator("#friends-sheet")).to_be_visible()
    assert page.evaluate("([x, y]) => document.elementFromPoint(x, y).className", spot) == "tap-shield"
