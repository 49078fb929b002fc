"""The table's pages on every screen, and its settings."""

import pytest
from playwright.sync_api import expect

from tests.browser.checks import PHONE, axe_findings, become
from tests.browser.looks import faults_in_looks
from tests.browser.table_driver import Staged, Table
from tests.game.tables import draw
from tests.server import Bot


@pytest.mark.parametrize("path", ["", "replay/", "review/"])
def test_a_page_is_accessible_and_fits_a_small_phone(seat, line, path):
    me = seat(reduced_motion="reduce")
    me.bot.play(me.game, [*line[:5], *[["resign"]] * bool(path)])
    ready = {"": "#connection[data-state=saved]", "replay/": "#transport:enabled", "review/": "#verdict"}[path]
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
    assert axe_findings(me.page) == []
    expect(me.page.get_by_label("Sound")).not_to_be_checked()
    me.page.get_by_label("Four colours").check()
    me.page.reload()
    expect(me.page.locator("html")).to_contain_class("four-colours")


def test_a_first_time_player_gets_four_tips_once(page, server):
    bot = Bot(server.url)
    game = bot.start(suits=1, daily="today")
    become(page, bot)
    table = Table(page).open(game)
    for tip in ("move", "runs", "stock", "help"):
        page.locator(f"[data-tip={tip}] [data-next-tip]").click()
    table.open(game)
    expect(page.locator("[data-tip]:visible")).to_have_count(0)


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
