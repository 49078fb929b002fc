"""Three hints at the table, and the way on when they are gone."""

import re
import time

from playwright.sync_api import expect

from tests.browser.checks import PHONE, axe_findings
from tests.browser.table_driver import Wire
from tests.server import eventually


def follow_a_plan(me):
    """Press Hint afresh at every step."""
    more = True
    while more:
        me.page.locator("#hint").tap()
        expect(me.page.locator("#hint-note")).to_be_visible()
        more = me.page.locator("#walk-plan").is_visible()
        me.page.keyboard.press("m")
        me.table.saved()


def games_of(me):
    return [(game["ranked"], game["status"]) for game in me.bot.get("/api/me/games").json()["games"]]


def test_after_three_hints_one_tap_resigns_and_goes_on_as_practice_though_its_reply_is_lost(seat):
    me = seat(**PHONE, reduced_motion="reduce")
    page, wire, left = me.page, Wire(me.page), me.page.locator("#hints-left")
    me.table.open(me.game)
    for count in "321":
        expect(left).to_have_text(count)
        follow_a_plan(me)
    expect(left).to_have_text("0")
    cards, offer = me.table.shown(), page.get_by_role("dialog", name="No hints left")
    page.locator("#hint").tap()
    expect(offer).to_be_visible()
    assert axe_findings(page) == []
    page.keyboard.press("Escape")
    assert me.bot.play(me.game, [])["status"] == "playing"

    page.keyboard.press("h")
    expect(offer).to_be_visible()
    wire.lose("heard")
    offer.get_by_role("button", name="Resign and go on as practice").click()
    eventually(lambda: page.wait_for_timeout(20) or (True, "resigned") in games_of(me))
    wire.cut()
    wire.mend()
    expect(page).not_to_have_url(re.compile(me.game["id"]))
    assert me.table.saved().shown() == cards
    assert sorted(games_of(me)) == [(False, "playing"), (True, "resigned")]
    expect(page.locator(".badge:visible")).to_have_text("Practice")
    expect(left).to_be_hidden()
    follow_a_plan(me)


def test_a_casual_plan_is_one_hint_and_goes_on_after_a_reload_with_no_request(device):
    """Two deals are a plan that any casual deal allows."""
    table, asked = device(reduced_motion="reduce"), []
    # With the clock running, a page gives its own hint in place of a reply that is slow.
    table.page.clock.install()
    table.open().page.clock.pause_at(time.time() + 600)
    gains = dict.fromkeys(("runs", "joins", "empty_before", "empty_after"), 0)
    plan = {"actions": [["deal"]] * 2, "steps": 2, "goal": "deal", **gains}
    reply = {"actions": [["deal"]], "reasons": ["deal"], "plan": plan}
    table.page.route("**/api/casual/hints", lambda route: asked.append(route) or route.fulfill(json=reply))

    def take_a_hint():
        table.press_button("#hint")
        table.press_button("#play-hint")
        return len(asked), table.stored("game")["hinted"]

    assert take_a_hint() == (1, [0])
    table.page.reload()
    table.saved()
    assert take_a_hint() == (1, [0])
    table.press_button("#undo")
    assert take_a_hint() == (1, [0])
    assert take_a_hint() == (2, [0, 4])
    expect(table.page.locator("#hints-left")).to_be_hidden()
