"""Redo, and finishing by itself."""

from itertools import pairwise

from playwright.sync_api import expect

from tests.browser.checks import PHONE, axe_findings
from tests.browser.staged import Staged
from tests.browser.table_driver import Wire
from tests.game.tables import draw, run


def test_redo_makes_again_what_was_undone_even_from_before_a_reload_until_another_move(seat, line):
    me = seat(**PHONE, reduced_motion="reduce")
    page, redo = me.page, me.page.locator("#redo")
    me.bot.play(me.game, line[:2])
    shown = me.table.open(me.game).shown()
    expect(redo).to_have_attribute("aria-disabled", "true")
    me.table.play([["undo"], ["undo"]])
    redo.tap()
    me.table.saved()
    page.keyboard.press("Control+Shift+Z")
    expect(page.locator("#moves")).to_have_text("6")
    assert me.table.saved().shown() == shown
    me.table.play([["undo"], ["deal"]])
    expect(redo).to_have_attribute("aria-disabled", "true")
    page.keyboard.press("y")
    expect(page.locator("#flash")).to_have_text("There is nothing to redo.")
    left, right = redo.bounding_box(), page.locator("#undo").bounding_box()
    assert right["x"] - left["x"] - left["width"] >= 44


def test_finishing_is_offered_once_the_last_card_turns_and_can_be_stopped(seat):
    me = seat(reduced_motion="reduce")
    page, note = me.page, me.page.locator("#finish")
    columns = run("K", "9"), "AS | 8S", run("7", "6"), "5S", "4S", "3S", "2S"
    staged = Staged(page, draw(*columns, runs="SSSSSSS", rest=""))
    me.table.open(me.game)
    expect(note).to_be_hidden()
    me.table.play([["move", 1, 0, 1]])
    expect(note).to_contain_text("You can win in 6 moves.")
    assert axe_findings(page) == []
    page.evaluate("for (const key of ['e', 'Escape']) dispatchEvent(new KeyboardEvent('keydown', { key }))")
    page.wait_for_timeout(600)
    assert staged.game.seq == 1
    note.get_by_role("button", name="Finish for me").click()
    expect(page.locator("#moves")).to_have_text("7")
    me.table.saved()
    assert staged.game.status == "won"
    expect(note).to_be_hidden()


def test_finishing_outlasts_a_lost_connection_and_keeps_a_human_pace(seat, line):
    me = seat(reduced_motion="reduce")
    wire = Wire(me.page)
    me.bot.play(me.game, line[:-4])
    me.table.open(me.game)
    me.page.get_by_role("button", name="Finish for me").click()
    wire.cut()
    expect(me.page.locator("#offline")).to_be_visible()
    me.page.wait_for_timeout(1000)
    wire.mend()
    expect(me.page.locator("#result-heading")).to_contain_text("Won in")
    times = [frame["at_ms"] for frame in me.bot.get(f"/api/games/{me.game['id']}/replay").json()["frames"]]
    gaps = [later - earlier for earlier, later in pairwise(times[len(line) - 4 :])]
    assert len(gaps) >= 2
    assert min(gaps[1:]) > 300
