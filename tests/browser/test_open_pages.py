"""Open pages follow whoever the browser becomes, and do not follow the device's clock."""

import re
from itertools import count

import pytest
from playwright.sync_api import expect

from tests.browser.checks import become
from tests.server import Bot

PASSWORD = "eight legs, eight runs"
_names = (f"Weaver {number}" for number in count(1))


def register(page):
    page.goto("/accounts/register/")
    page.get_by_label("Your name").fill(name := next(_names))
    for field in page.locator("[type=password]").all():
        field.fill(PASSWORD)
    page.get_by_role("button", name="Create my account").click()
    expect(page.get_by_text("Your account is ready.")).to_be_visible()
    return name


@pytest.fixture(params=["registers", "logs in"])
def sign_in_beside(request, visitor):
    """Signs a page's browser in to an account from another tab, and gives its name."""

    def sign_in(page):
        tab = page.context.new_page()
        if request.param == "registers":
            name = register(tab)
        else:
            name = register(visitor())
            tab.goto("/accounts/login/")
            tab.get_by_label("Your name").fill(name)
            tab.locator("[type=password]").fill(PASSWORD)
            tab.keyboard.press("Enter")
            tab.wait_for_url(lambda url: "/accounts/" not in url)
        tab.close()
        return name

    return sign_in


def test_a_racer_who_signs_in_elsewhere_is_still_carried_to_the_table(page, server, sign_in_beside):
    host, racer = Bot(server.url), Bot(server.url)
    race = host.post("/api/challenges", {"suits": 1, "race": True, "seats": 3}).json()
    racer.post(f"/api/challenges/{race['code']}/join")
    become(page, racer)
    page.goto(race["url"])
    name = sign_in_beside(page)
    expect(page.locator("#players")).to_contain_text(name)
    expect(page.locator("#offline")).to_be_hidden()
    host.post(f"/api/challenges/{race['code']}/start")
    expect(page).to_have_url(re.compile("/games/"))


def test_a_table_plays_on_when_its_player_signs_in_elsewhere(seat, line, sign_in_beside):
    me = seat()
    me.page.goto(me.game["url"])
    me.table.saved()
    me.page.evaluate("window.stayed = true")
    sign_in_beside(me.page)
    me.table.play(line[:1])
    expect(me.page.locator("#moves")).to_have_text("1")
    assert me.page.evaluate("window.stayed")


def test_a_visitors_live_page_follows_them_into_an_account(page):
    page.goto("/")
    name = register(page.context.new_page())
    expect(page.locator("#site-nav")).to_contain_text(name)


def test_a_live_page_goes_on_when_the_clock_is_set_back(page, server):
    bot = Bot(server.url)
    bot.post("/api/challenges", {"suits": 1})
    become(page, bot)
    page.goto("/")
    page.evaluate("() => { const real = Date.now; Date.now = () => real() - 3 * 3600_000 }")
    for _ in range(2):
        bot.post("/api/me/name", {"username": (name := next(_names))})
        expect(page.locator("#site-nav")).to_contain_text(name)
    assert page.evaluate("import(document.getElementById('live').src).then(({ age }) => age())") >= 0
