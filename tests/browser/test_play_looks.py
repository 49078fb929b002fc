"""The table's pages on every screen, and its settings."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.checks import PHONE, axe_findings
from tests.browser.looks import faults_in_looks
from tests.browser.staged import Staged
from tests.browser.table_driver import Table
from tests.game.tables import draw
from tests.server import eventually

LESSONS = "#lesson:visible, #no-lessons:visible"


@pytest.mark.parametrize("path", ["", "replay/", "review/"])
def test_a_page_is_accessible_and_fits_a_small_phone(seat, line, path):
    me = seat(reduced_motion="reduce")
    me.bot.play(me.game, [*line[:5], *[["resign"]] * bool(path)])
    ready = {"": "#connection[data-state=saved]", "replay/": "#transport:enabled", "review/": LESSONS}[path]
    assert faults_in_looks(me.page, me.game["url"] + path, ready) == []


def test_the_dialogs_are_accessible_and_settings_are_remembered(seat):
    me = seat(reduced_motion="reduce")
    me.table.open(me.game)
    for key in "?n":
        me.page.keyboard.press(key)
        expect(me.page.get_by_role("dialog")).to_be_visible()
        assert axe_findings(me.page) == []
        me.page.keyboard.press("Escape")
    me.page.get_by_role("button", name="Menu and settings").click()
    me.page.get_by_text("More settings").click()
    assert axe_findings(me.page) == []
    expect(me.page.get_by_label("Sound")).not_to_be_checked()
    me.page.get_by_label("Four colours").check()
    me.page.reload()
    expect(me.page.locator("html")).to_contain_class("four-colours")


def test_with_no_full_screen_to_be_had_there_is_advice_and_no_dead_button(seat):
    me = seat(**PHONE)
    me.page.add_init_script("delete Document.prototype.fullscreenEnabled")
    me.table.open(me.game)
    assert me.page.locator("#game").bounding_box() == {"x": 0, "y": 0, **PHONE["viewport"]}
    me.page.get_by_role("button", name="Menu and settings").tap()
    expect(me.page.get_by_text("Add to Home Screen")).to_be_visible()
    expect(me.page.get_by_role("button", name="Full screen")).to_have_count(0)


def test_a_browser_that_forces_dark_colours_on_pages_leaves_the_cards_alone(seat):
    me = seat(reduced_motion="reduce")
    Staged(me.page, draw("5S", "5H"))
    me.table.open(me.game)

    def inks():
        """The pixel in the middle of each card's middle pip."""
        boxes = [me.page.locator(f"[data-card='5{suit}'] .card-picture").bounding_box() for suit in "SH"]
        spots = [{"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2} for box in boxes]
        return [me.page.screenshot(clip={**spot, "width": 1, "height": 1}) for spot in spots]

    black, red = inks()
    me.page.context.new_cdp_session(me.page).send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    assert black != red
    assert inks() == [black, red]


def test_the_table_speaks_hindi(seat, line):
    me = seat(locale="hi")
    me.table.open(me.game).play(line[:1])
    me.page.keyboard.press("t")
    me.page.keyboard.press("h")
    expect(me.page.locator("#hint-note")).to_be_visible()
    said = me.page.locator("#voice").text_content()
    assert "हुकुम" in said
    assert not any(letter.isascii() and letter.isalpha() for letter in said)


def test_settings_changed_in_two_tabs_both_hold_beside_those_already_stored(seat):
    me = seat()
    stored = {"fourColours": False, "dim": True, "motion": True, "sound": False, "leftHanded": False, "tips": ["move"]}
    me.page.goto("/")
    me.page.evaluate("(text) => localStorage.setItem('spiderhub.table', text)", json.dumps(stored))
    tabs = [Table(page).open(me.game).page for page in (me.page, me.page.context.new_page())]
    for tab, label in zip(tabs, ("Four colours", "Stock on the left"), strict=True):
        tab.get_by_role("button", name="Menu and settings").click()
        tab.get_by_text("More settings").click()
        tab.get_by_label(label).check()
    expect(tabs[0].get_by_label("Stock on the left")).to_be_checked()
    tabs[1].reload()
    for tab in tabs:
        expect(tab.locator("html")).to_contain_class("four-colours left-handed dim-buried")


def test_full_screen_comes_back_at_the_first_tap_or_key_in_any_tab_until_it_is_left(seat):
    me = seat()
    page, button = me.page, me.page.locator(".bar-full")
    me.table.open(me.game)
    button.click()
    expect(button).to_have_attribute("aria-pressed", "true")
    page.reload()
    me.table.saved()
    expect(button).to_have_attribute("aria-pressed", "false")
    page.get_by_role("button", name="New game").click()
    expect(button).to_have_attribute("aria-pressed", "true")
    with page.expect_navigation():
        page.get_by_role("link", name="One suit", exact=True).click()
    expect(page.locator("#cards .card").first).to_be_attached()
    page.keyboard.press("1")
    expect(button).to_have_attribute("aria-pressed", "true")
    page.close()
    page = page.context.new_page()
    button = page.locator(".bar-full")
    me.table = Table(page).open(me.game)
    page.keyboard.press("1")
    expect(button).to_have_attribute("aria-pressed", "true")
    page.keyboard.press("f")
    expect(button).to_have_attribute("aria-pressed", "false")
    me.table.open(me.game).play([["deal"]])
    assert page.evaluate("document.fullscreenElement") is None


# The controls that a finger cannot reach, even after scrolling whatever a finger can scroll.
OUT_OF_REACH = """(within) => [...document.querySelectorAll(`${within} :is(a, button, input, select)`)]
  .filter((control) => control.getClientRects().length && !control.matches(".pile, .fewer"))
  .filter((control) => {
    const scroller = [control.closest("dialog, .result, .review"), control.closest(".watching .room")]
      .find((box) => box && box.scrollHeight > box.clientHeight && getComputedStyle(box).overflowY !== "visible");
    if (scroller) scroller.scrollTop += control.getBoundingClientRect().top - scroller.getBoundingClientRect().top - 4;
    const box = control.getBoundingClientRect();
    const hit = document.elementFromPoint(box.left + box.width / 2, box.top + box.height / 2);
    return box.left < 0 || box.top < 0 || box.right > innerWidth || box.bottom > innerHeight || !control.contains(hit);
  }).map((control) => control.outerHTML.slice(0, 90))"""


@pytest.mark.parametrize(("size", "locale"), [(24, "en"), (32, "en"), (32, "hi")])
def test_every_control_is_in_reach_with_a_large_default_font(seat, line, size, locale):
    me = seat(**PHONE, reduced_motion="reduce", locale=locale)
    page = me.page
    page.context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": {"standard": size}})
    me.bot.play(me.game, line[:2])
    me.table.open(me.game)
    assert page.evaluate("getComputedStyle(document.documentElement).fontSize") == f"{size}px"
    page.keyboard.press("h")
    expect(page.locator("#hint-note")).to_be_visible()
    assert page.evaluate(OUT_OF_REACH, "#game") == []
    page.locator("#menu details").evaluate("(more) => { more.open = true; }")
    for dialog in ("#menu", "#statistics", "#keys", "#new-game", "#give-up"):
        page.locator(dialog).evaluate("(dialog) => dialog.showModal()")
        assert page.evaluate(OUT_OF_REACH, dialog) == []
        page.keyboard.press("Escape")
    me.bot.play(me.game, [["resign"]])
    expect(page.locator("#share")).to_be_visible()
    page.locator(".result-more summary").press("Enter")
    # A button that has just become the main one takes no tap for a moment.
    eventually(lambda: page.locator("#result").evaluate("(panel) => !panel.getAnimations({ subtree: true }).length"))
    assert page.evaluate(OUT_OF_REACH, "#game") == []
    for path in ("replay/", "review/"):
        page.goto(me.game["url"] + path)
        page.locator("#transport:enabled").wait_for()
        assert page.evaluate(OUT_OF_REACH, "#game") == []


def test_a_browser_is_told_not_to_translate_seeds_and_names(seat):
    me, other = seat(), seat()
    for each in (me, other):
        each.bot.play(each.game, [["deal"], ["resign"]])
    me.page.goto(f"{other.game['url']}replay/")
    name = other.bot.get("/api/me").json()["player"]["name"]
    assert set(me.page.locator("bdi[translate=no]").all_text_contents()) == {name, me.game["deal"]["seed"]}


def test_each_look_is_accessible_takes_effect_at_once_and_is_remembered(seat):
    me = seat(**PHONE, reduced_motion="reduce")
    page = me.page
    Staged(page, draw("2D | 9H KS QS", stock="KD " * 10))
    me.table.open(me.game)
    covered, top = (page.locator(f"[data-card={card}] .card-face") for card in ("'9H'", "QS"))
    paper = "(face) => getComputedStyle(face).backgroundColor"
    assert covered.evaluate(paper) == top.evaluate(paper)
    rank = top.locator(".card-index svg").first
    usual = rank.bounding_box()
    page.get_by_role("button", name="Menu and settings").tap()
    for label in ("Large print", "Classic look"):
        page.get_by_label(label).check()
    page.get_by_text("More settings").tap()
    expect(page.get_by_label("Green felt")).to_be_checked()
    page.get_by_label("Show the clock and score").uncheck()
    large = rank.bounding_box()
    assert large["width"] > usual["width"]
    assert large["height"] > 1.3 * usual["height"]
    me.table.open(me.game)
    expect(page.locator("html")).to_contain_class("large-print classic green-felt")
    expect(page.locator("#score:visible, #clock:visible")).to_have_count(0)
    assert axe_findings(page) == []


def test_the_cards_use_a_laptops_width_and_a_phones_height_in_play_and_in_a_review(seat):
    me = seat(reduced_motion="reduce", viewport={"width": 1366, "height": 650})
    me.bot.play(me.game, [["deal"], ["deal"], ["resign"]])
    me.page.goto(me.game["url"] + "review/")
    me.page.set_viewport_size(PHONE["viewport"])
    me.page.locator(LESSONS).wait_for()
    # The other half is for the lesson, which must show whole.
    assert me.page.locator(".felt").bounding_box()["height"] >= PHONE["viewport"]["height"] / 2
    Staged(me.page, draw("9S 8S 7S"))
    me.table.open(me.game)
    upper, lower = (me.page.locator(f"[data-card='{card}']").bounding_box() for card in ("9S", "8S"))
    assert lower["y"] - upper["y"] >= 30
    me.page.set_viewport_size({"width": 1366, "height": 650})
    me.table.open(me.game)
    assert me.page.locator("[data-card='7S']").bounding_box()["width"] >= 110
