"""A newcomer's gentle deals, and Rescue."""

from itertools import count

from playwright.sync_api import expect

import game as rules
from game.gentle import beginners_game
from game.hints import is_dead_end
from tests.browser.casual_driver import Casual
from tests.browser.checks import PHONE, axe_findings, become
from tests.browser.tutorial_driver import Tutorial
from tests.server import eventually

RESCUE, HINTS = "**/api/casual/rescue", "**/api/casual/hints"
DEAL, UNDO = ["deal"], ["undo"]


def way_to_a_dead_end(deck):
    """A beginner's game that starts by dealing the whole stock, or as much of it as leads nowhere."""
    for seed in count():
        start = [rules.Deal()] * (5 - seed % 6)
        actions, end = beginners_game(rules.Game.start(deck).replay(start).table, seed)
        if is_dead_end(rules.View.of(end)):
            return list(map(rules.action_to_json, start + actions))
    raise AssertionError


def ask_from_the_menu(table):
    table.press_button("[data-opens=menu]")
    table.press_button("#menu [data-rescue]")


def told(table):
    return table.page.locator("#rescued p:visible")


def test_a_first_visit_leads_through_the_tutorial_and_one_rescue_to_a_won_gentle_deal(device, server):
    table = device(**PHONE, reduced_motion="reduce")
    page = table.page
    # The server would draw one at random from those that earlier tests have had it make.
    page.route("**/api/casual/deals?*gentle=1*", lambda route: route.fulfill(json={"deals": [server.gentle_deal]}))
    page.goto("/")
    page.locator("main .primary:visible").tap()
    Tutorial(page, touch=True).finish()
    expect(table.saved().page.locator(".bar-title")).to_contain_text("Gentle deal", use_inner_text=True)
    expect(page.locator("#undo-cost")).to_be_hidden()

    lost = way_to_a_dead_end(table.stored("game")["deal"]["deck"])
    table.play(lost)
    expect(page.locator("#dead-end .primary")).to_have_text("Rescue")
    assert axe_findings(page) == []
    page.locator("#dead-end .primary").tap()
    expect(told(table)).to_contain_text("Rescued!")
    assert {*map(tuple, table.stored("game")["actions"][len(lost) :])} == {("undo",)}

    # The promise holds even if the server gives no more hints.
    page.route(HINTS, lambda route: route.abort())
    while table.stored("game")["status"] == "playing":
        table.saved().press_button("#hint")
        expect(page.locator("#hint-note")).to_be_visible()
        table.press_button("#play-hint")
    assert len(table.stored("game")["hinted"]) == 1
    expect(page.locator("#result")).to_contain_text("Next, try the daily", use_inner_text=True)
    expect(page.locator("#result .primary:visible")).to_have_text("Play today’s daily")
    table.next_game()
    assert "gentle" not in table.stored("game")["deal"]


def test_a_newcomer_gets_gentle_deals_offline_and_is_told_when_a_chosen_grade_is_not_to_be_had(device):
    table = device().open()
    page, first = table.page, table.stored("game")["deal"]["id"]
    eventually(lambda: len(table.stored("deals.gentle")) >= 3)
    page.context.set_offline(True)
    table.lose()
    table.next_game()
    deal = table.stored("game")["deal"]
    assert (deal["gentle"], deal["id"] == first) == (True, False)

    table.store("deals.1", [{"id": "ungraded", "suits": 1, "deck": deal["deck"]}])
    table.press_button("[data-opens=new-game]")
    page.get_by_label("Next deal").select_option("Hard deal")
    table.press_button("#new-game [data-new-game='1']")
    expect(page.locator("#other-grade")).to_be_visible()
    assert table.stored("game")["deal"]["id"] == "ungraded"
    table.press_button("#stock")
    expect(page.locator("#other-grade")).to_be_hidden()


def test_someone_who_has_won_elsewhere_gets_no_gentle_deal_on_a_new_device(device, seat, line):
    winner, table = seat(), device()
    winner.bot.play(winner.game, line)
    become(table.page, winner.bot)
    assert "gentle" not in table.open().stored("game")["deal"]


def test_the_menu_says_when_a_game_can_still_be_won(device):
    table = device().open()
    table.play([DEAL, UNDO])
    ask_from_the_menu(table)
    expect(told(table)).to_contain_text("can still be won from here")
    assert table.stored("game")["actions"] == [DEAL, UNDO]


def test_offline_a_rescue_goes_back_to_before_the_last_deal_that_stands(device):
    table = device().open()
    table.press_button("#hint")
    expect(table.page.locator("#hint-note")).to_be_visible()
    table.page.context.set_offline(True)
    before = table.play([DEAL]).shown()
    table.play([DEAL, DEAL, UNDO])
    ask_from_the_menu(table)
    expect(told(table)).to_contain_text("before the last deal")
    assert table.saved().shown() == before


def test_a_rescue_is_asked_for_once_and_is_dropped_if_any_tab_plays_on(device):
    table, held = device().open(), []
    page = table.page
    other = Casual(page.context.new_page()).open()
    page.route(RESCUE, lambda route: held.append(route))
    table.play([DEAL])
    expect(other.page.locator(".stock-count")).to_have_text("4")
    for _ in range(2):
        ask_from_the_menu(table)
        expect(told(table)).to_contain_text("Looking")
    eventually(lambda: page.wait_for_timeout(0) or held)
    other.press_button("#stock")
    expect(page.locator("#rescued")).to_be_hidden()
    ask_from_the_menu(table)
    eventually(lambda: page.wait_for_timeout(0) or len(held) > 1)
    assert [route.request.post_data_json["actions"] for route in held] == [[DEAL], [DEAL, DEAL]]

    held[0].fulfill(json={"undos": 1, "line": []})
    held[1].fulfill(json={"undos": 2, "line": []})
    expect(told(table)).to_contain_text("Rescued!")
    assert table.stored("game")["actions"] == [DEAL, DEAL, UNDO, UNDO]
