"""Friends run beside the daily's table, and its result says whom the player beat."""

import re

from playwright.sync_api import expect

from tests.browser.checks import PHONE, axe_findings, become
from tests.browser.table_driver import Table
from tests.server import Bot


def friend_of(me, server):
    friend = Bot(server.url)
    friend.game = friend.start(suits=1, daily="today")
    me.submit(re.search(r"/friends/add/\w+/", friend.get("/friends/").text)[0], {})
    friend.name = friend.get("/api/me").json()["player"]["name"]
    return friend


def test_a_ghost_can_be_hidden_and_the_result_follows_friends_as_they_finish(visitor, server):
    page, me = visitor(**PHONE), Bot(server.url)
    game = me.start(suits=1, daily="today")
    line = server.winning_line(game["deal"]["id"])
    winner, *others = (friend_of(me, server) for _ in range(5))
    winner.play(winner.game, line)
    become(page, me)
    table = Table(page, touch=True).open(game)
    expect(page.locator("#rivals .rival-name")).to_have_text(["You", f"Ghost: {winner.name}"])
    page.get_by_role("button", name="Menu and settings").tap()
    page.get_by_label("Show friends beside the table").uncheck()
    expect(page.locator("#rivals")).to_be_hidden()

    me.play(game, [*line[:15], ["resign"]])
    table.open(game)
    lines = page.locator("#result-rivals p")
    expect(page.locator("#result-heading")).to_have_text(re.compile(r"0 runs, \d+ turned"), use_inner_text=True)
    expect(lines).to_have_text([f"{winner.name} beat you Won in {game['deal']['par']} moves Your tally: 0–1"])
    main = page.locator("#result .primary:visible")
    expect(main).to_have_text(f"Compare with {winner.name}")

    for other in others:
        other.play(other.game, [["deal"], ["resign"]])
    expect(lines).to_contain_text(["beat you", "You beat", "In all, you beat 4 of 5"])
    expect(lines).to_have_count(3)
    expect(main).to_be_in_viewport(ratio=1)
    assert axe_findings(page) == []
    main.tap()
    expect(page).to_have_url(f"{server.url}{game['url']}compare/{winner.game['id']}/")
