"""Today's pages open what the second release's scripts stored in a browser. `tests/upgrade` has the site itself."""

import pytest
from playwright.sync_api import expect

from tests.browser.casual_driver import Casual, tally
from tests.browser.checks import become
from tests.browser.table_driver import Table, faces
from tests.server import Bot, eventually
from tests.upgrade import sites
from tests.upgrade.story import ACCOUNTS, PASSWORD

NOTES = sites.stored_notes("second", "sqlite")
PHONE, SHARED = NOTES["browsers"]["phone"], NOTES["browsers"]["shared computer"]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with sites.upgraded("second", "sqlite", tmp_path_factory.mktemp("upgraded")) as server:
        yield server


@pytest.fixture
def returning(visitor, site):
    """Makes a page with a browser's old storage. It gets no new deals, so any that it plays were stored."""

    def arrive(storage):
        items = [{"name": name, "value": value} for name, value in storage.items()]
        state = {"cookies": [], "origins": [{"origin": site.url, "localStorage": items}]}
        page = visitor(base_url=site.url, storage_state=state, reduced_motion="reduce")
        page.clock.install(time=sites.UPGRADED_AT)
        page.context.route("**/api/casual/deals?*", lambda route: route.abort())
        return page

    return arrive


def test_the_settings_hold(returning):
    page = returning({name: value for name, value in PHONE["storage"].items() if ".finished." not in name})
    page.goto("/seeds/")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    expect(page.locator("[name=suits][value='2']")).to_be_checked()
    Casual(page).open()
    for setting in ("fourColours", "greenFelt", "leftHanded"):
        expect(page.locator(f"[name={setting}]")).to_be_checked()
    expect(page.locator("[name=largePrint]")).not_to_be_checked()


def test_what_waited_is_sent_and_the_casual_game_in_progress_is_won(returning, site):
    page, player = returning(PHONE["storage"]), Bot(site.url, NOTES["cookies"]["phone"])
    daily = NOTES["games"]["phone has unsent moves"]
    become(page, player)
    before = player.play(daily, [])
    assert tally(player) == (0, 0)

    page.goto("/")
    # A call to Playwright in each check lets it answer the page's routed requests.
    eventually(lambda: page.wait_for_timeout(0) or tally(player) == (2, 1))
    eventually(lambda: player.play(daily, [])["seq"] == before["seq"] + len(PHONE["unsent"]))
    after = player.play(daily, [])
    assert (after["undos"], after["stock"]) == (before["undos"] + 1, before["stock"] - 10)
    assert Table(page).open(daily).shown() == faces(after)

    table = Casual(page).open()
    assert table.shown() == PHONE["casual"]["shown"]
    expect(page.locator("#score")).to_have_text(PHONE["casual"]["score"])
    table.play(PHONE["casual"]["rest_of_line"])
    eventually(lambda: page.wait_for_timeout(0) or tally(player) == (3, 2))
    table.next_game()
    assert sum(map(len, table.saved().shown())) == 54


def test_a_game_that_waited_through_a_logout_goes_to_its_own_account(returning, site):
    page, meera = returning(SHARED["storage"]), Bot(site.url, NOTES["cookies"]["meera"])
    played, won = tally(meera)
    page.goto("/accounts/login/")
    page.locator("[name=username]").fill(ACCOUNTS["meera"])
    page.locator("[name=password]").fill(PASSWORD)
    page.keyboard.press("Enter")
    eventually(lambda: page.wait_for_timeout(0) or tally(meera) == (played + 1, won))
