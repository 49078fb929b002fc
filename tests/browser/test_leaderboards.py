import re
from itertools import accumulate

import pytest
import regex
from playwright.sync_api import expect

from tests.browser.checks import axe_findings, become
from tests.browser.looks import faults_in_looks
from tests.server import Bot

LONG_NAME = "क्षितिज" * 4
GIVE_UP = [["deal"], ["resign"]]
LINE_STARTS = """(name) => {
  const text = name.firstChild, range = new Range(), starts = [];
  let top = -Infinity;
  for (let at = 0; at < text.length; at++) {
    range.setStart(text, at);
    range.setEnd(text, at + 1);
    const box = [...range.getClientRects()].pop();
    if (box.top > top + 5) starts.push(at);
    top = box.top;
  }
  return starts;
}"""


@pytest.fixture(scope="module")
def regular(server):
    """A player with a streak, an unfinished game, a challenge, and the last place on a board of two pages."""
    bot = Bot(server.url)
    bot.play(bot.start(suits=1, daily="today"), GIVE_UP)
    bot.play(bot.start(suits=1, seed="W" * 64), [["deal"]])
    bot.post("/api/challenges", {"suits": 1, "seed": "W" * 64})
    game = bot.start(suits=1, seed="crowded")
    bot.play(game, [["deal"], ["undo"], ["deal"], ["resign"]])
    bot.deal = game["deal"]
    server.python(
        "from tests.spiderhub.leaderboards.crowds import add_crowd, add_result\n"
        f"Player.objects.filter(games={game['id']!r}).update(username={LONG_NAME!r})\n"
        f"add_result({bot.deal['id']!r}, 'W' * 30, 500, undos=120, hints=100, elapsed_ms=90_000_000)\n"
        f"add_crowd({bot.deal['id']!r}, range(150, 205))"
    )
    return bot


@pytest.mark.parametrize("path", ["/", "{deal}?from=51", "/boards/", "/calendar/", "/me/"])
def test_a_page_is_accessible_and_fits_a_small_phone(page, regular, path):
    become(page, regular)
    assert faults_in_looks(page, path.format(deal=regular.deal["url"])) == []


def test_a_name_that_must_wrap_is_never_split_inside_a_letter_cluster(visitor, regular):
    page = visitor(viewport={"width": 320, "height": 640})
    become(page, regular)
    page.goto(regular.deal["url"])
    page.evaluate("document.fonts.ready.then(() => {})")
    starts = page.locator("#you bdi").evaluate(LINE_STARTS)
    assert len(starts) > 1
    assert set(starts) <= {0, *accumulate(map(len, regex.findall(r"\X", LONG_NAME)))}


def shown(page):
    """Everything on a board that a new result can change."""
    words = page.locator("#board").inner_text().replace("Live", "").split()
    links = page.locator("#board a:visible").evaluate_all("(links) => links.map((link) => link.href)")
    rows = page.locator(".standings tr").evaluate_all("(rows) => rows.map((row) => row.matches('.apart'))")
    return words, links, rows


def test_results_land_live_with_no_request_and_leave_the_page_as_a_reload_would(visitor, server, regular):
    pages, asked = [visitor(), visitor()], []
    for page, query in zip(pages, ("", "?no_undo=1&from=51"), strict=True):
        become(page, regular)
        page.goto(regular.deal["url"] + query)
        expect(page.get_by_text("Live", exact=True)).to_be_visible()
        page.on("request", lambda request: request.resource_type == "fetch" and asked.append(request.url))
    totals = [int(page.locator("[data-total]").inner_text()) for page in pages]

    worse = [["deal"], ["undo"], ["deal"], ["undo"], ["resign"]]
    for actions in (worse, GIVE_UP):
        bot = Bot(server.url)
        bot.play(bot.start(deal=regular.deal["id"]), actions)
    expect(pages[1].locator("[data-total]")).to_have_text(str(totals[1] + 1))
    filtered = shown(pages[1])
    pages[1].reload()
    assert filtered == shown(pages[1])

    winner = Bot(server.url)
    winner.play(winner.start(deal=regular.deal["id"]), server.winning_line(regular.deal["id"]))
    expect(pages[0].locator("[data-total]")).to_have_text(str(totals[0] + 3))
    expect(pages[0].locator("[data-rank='1']")).to_contain_text(winner.get("/api/me").json()["player"]["name"])
    assert asked == []
    whole = shown(pages[0])
    pages[0].reload()
    assert whole == shown(pages[0])


def test_an_empty_board_fills_and_my_own_result_unseals_it(page, server):
    me, rival = Bot(server.url), Bot(server.url)
    game = me.start(suits=1, seed="empty")
    become(page, me)
    page.goto(game["deal"]["url"])
    expect(page.get_by_text("No results here yet")).to_be_visible()
    assert axe_findings(page) == []
    rival.play(rival.start(deal=game["deal"]["id"]), GIVE_UP)
    expect(page.locator(".standings tbody tr")).to_have_count(1)
    expect(page.get_by_role("link", name="Replay")).to_have_count(0)

    me.play(game, GIVE_UP)
    expect(page.get_by_role("link", name="Watch the solution")).to_be_visible()
    expect(page.get_by_role("link", name="Replay")).to_have_count(2)

    page.evaluate("navigator.share = async (what) => { window.shared = what.text }; null")
    page.get_by_role("button", name="Share my result").click()
    assert game["deal"]["url"] in page.evaluate("shared")
    page.get_by_role("button", name="Challenge a friend").click()
    expect(page).to_have_url(re.compile("/c/"))
