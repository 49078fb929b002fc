"""Share attaches a link's picture, in a browser whose share sheet takes files."""

import pytest
from playwright.sync_api import expect

from tests.browser.checks import PHONE, become
from tests.server import PATIENCE, Bot, eventually

SHEET = """
navigator.canShare = ({ files }) => files.every((file) => file.type === "image/png");
navigator.share = async ({ files = [], ...what }) => {
  if (files.length && window.refusesFiles) throw new DOMException("", "DataError");
  window.sent = { ...what, files: files.map((file) => file.size) };
};
"""


@pytest.fixture
def bot(server):
    guest = Bot(server.url)
    guest.game = guest.start(suits=1, daily="today")
    return guest


@pytest.fixture
def phone(visitor, bot):
    page = visitor(**PHONE)
    become(page, bot)
    page.add_init_script(SHEET)
    page.clock.install()
    return page


def press(page, name, *, rename=None):
    """With the page's clock stopped, so that it waits for a picture however slow the machine is."""
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + PATIENCE)
    page.get_by_role("button", name=name, exact=True).press("Enter")
    if rename:
        page.locator("#ask-name input").fill(rename)
        page.keyboard.press("Enter")
    else:
        page.get_by_role("button", name="Keep").press("Enter")
    expect(page.locator("#ask-name")).to_have_count(0)


def shared(page):
    return eventually(lambda: page.evaluate("window.sent"))


def test_a_result_goes_with_its_picture_and_its_link(phone, bot, server):
    bot.play(bot.game, [["deal"], ["resign"]])
    reply = bot.post(f"/api/games/{bot.game['id']}/share").json()
    size = eventually(lambda: (picture := bot.get(reply["picture"])).is_success and len(picture.content))
    phone.goto(reply["url"])
    press(phone, "Share")
    assert shared(phone)["files"] == [size]
    assert shared(phone)["text"].endswith(f"{server.url}/en{reply['url']}")


def test_an_invitations_picture_is_fetched_ahead_and_again_for_a_new_name(phone, bot, server):
    link = bot.post("/api/challenges", {"suits": 1}).json()["url"]
    with phone.expect_response("**/pictures/**") as ahead:
        phone.goto(link)
    unnamed = len(ahead.value.body())
    press(phone, "Share the link", rename="Meera in the picture")
    assert shared(phone)["files"] == [len(bot.get(ahead.value.url).content)] != [unnamed]
    assert shared(phone)["text"].endswith(f"We get the same cards.\n{server.url}/en{link}")


@pytest.mark.parametrize("trouble", ["slow", "limited", "refused by the sheet"])
def test_the_link_goes_without_a_picture_that_cannot(phone, bot, server, trouble):
    link = bot.post("/api/challenges", {"suits": 1}).json()["url"]
    if trouble == "refused by the sheet":
        phone.add_init_script("window.refusesFiles = true")
    else:
        phone.route("**/pictures/**", lambda route: trouble == "limited" and route.fulfill(status=429))
    phone.goto(link)
    press(phone, "Share the link")
    if trouble == "slow":
        phone.clock.resume()
    assert (shared(phone)["url"], shared(phone)["files"]) == (f"{server.url}/en{link}", [])
