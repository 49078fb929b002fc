"""Two friends follow their tally."""

import re

from playwright.sync_api import expect

from tests.browser.checks import PHONE, axe_findings, become, scrolls_sideways
from tests.server import Bot


def test_a_tally_moves_with_no_reload_and_its_page_ends_the_friendship(visitor, server):
    me, friend, page = Bot(server.url), Bot(server.url), visitor(**PHONE)
    own, theirs = (bot.start(suits=1, daily="today") for bot in (me, friend))
    code = me.post("/api/challenges", {"suits": 1, "seats": 50}).json()["code"]
    me.submit(re.search(r"/friends/add/\w+/", friend.get("/friends/").text)[0], {})
    line = server.winning_line(own["deal"]["id"])
    me.play(own, line)
    become(page, me)
    page.goto("/friends/")
    expect(page.locator(".rivals")).to_contain_text("No game together yet")
    friend.play(theirs, [*line[:5], ["resign"]])
    expect(page.locator(".rivals .tally")).to_have_text("1–0")
    assert (axe_findings(page), scrolls_sideways(page)) == ([], False)

    page.locator(".rivals a").tap()
    expect(page.locator(".verdict")).to_have_text(["You won"])
    for bot in (me, friend):
        bot.play(bot.start(challenge=code), [["deal"], ["resign"]])
    expect(page.locator(".verdict")).to_have_text(["A draw", "You won"])
    assert (axe_findings(page), scrolls_sideways(page)) == ([], False)
    page.get_by_text("Remove friend", exact=True).tap()
    page.get_by_role("button", name="Remove").tap()
    expect(page.get_by_text("are no longer friends")).to_be_visible()
    expect(page.locator(".rivals")).to_have_count(0)
