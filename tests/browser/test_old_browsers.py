"""Old browsers, simulated by taking from Chromium what they lack."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.checks import PHONE, axe_findings, bot_for
from tests.browser.table_driver import Table, faces

NO_AT = "delete Array.prototype.at; delete String.prototype.at; delete Object.hasOwn;"
NO_CLIP = "{ const { supports } = CSS; CSS.supports = (...test) => !test.includes('clip') && supports(...test); }"
NO_DIALOG = "delete HTMLDialogElement.prototype.showModal;"
NOTHING_SINCE_2022 = """
for (const name of ["findLast", "findLastIndex", "toSorted", "toReversed", "with"]) delete Array.prototype[name];
delete window.structuredClone; delete AbortSignal.timeout; delete Intl.Segmenter; delete Object.groupBy;
delete Promise.withResolvers; delete HTMLElement.prototype.inert; delete Crypto.prototype.randomUUID;
"""
OLDEST = {"Chrome 90": NOTHING_SINCE_2022 + NO_AT, "Safari 15.4": NOTHING_SINCE_2022 + NO_CLIP}
TOO_OLD = {"Chrome 89": NO_AT + NO_CLIP, "Safari 15.3": NO_AT + NO_CLIP + NO_DIALOG, "Firefox 97": NO_DIALOG}

DAILY = "#today [data-start-game]:visible"


@pytest.mark.parametrize("name", TOO_OLD)
def test_a_browser_that_is_too_old_is_told_so_and_starts_no_game(visitor, server, name):
    page = visitor(locale="hi", **PHONE)
    page.add_init_script(TOO_OLD[name])
    page.goto("/")
    expect(page.get_by_role("alert").filter(has_text="ब्राउज़र बहुत पुराना है")).to_be_in_viewport()
    assert axe_findings(page) == []
    page.locator(DAILY).first.tap()
    expect(page.locator(".toast")).to_contain_text("ब्राउज़र बहुत पुराना है")
    assert "sessionid" not in bot_for(page, server).cookies


@pytest.mark.parametrize("name", OLDEST)
def test_an_oldest_browser_plays_a_daily(page, server, name):
    page.add_init_script(OLDEST[name])
    page.goto("/")
    expect(page.locator(".old-browser")).to_be_hidden()
    page.locator(DAILY).first.click()
    expect(page).to_have_url(re.compile("/games/"))
    bot = bot_for(page, server)
    game = bot.start(suits=1, daily="today")
    table = Table(page).play(server.winning_line(game["deal"]["id"])[:12])
    state = bot.play(game, [])
    assert (state["seq"], faces(state)) == (12, table.shown())
