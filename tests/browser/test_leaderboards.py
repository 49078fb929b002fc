import re
from itertools import accumulate

import pytest
import regex
from playwright.sync_api import expect

from tests.browser.checks import PHONE, axe_findings, become
from tests.browser.looks import faults_in_looks
from tests.server import Bot, eventually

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


@pytest.mark.parametrize("path", ["/", "{deal}?from=51", "/boards/?period=week", "/calendar/", "/me/", "/seeds/"])
def test_a_page_is_accessible_and_fits_a_small_phone(page, regular, path):
    become(page, regular)
    assert faults_in_looks(page, path.format(deal=regular.deal["url"])) == []


@pytest.mark.parametrize("language", ["en", "hi"])
def test_a_phone_shows_the_first_three_of_a_long_board_without_scrolling(visitor, regular, language):
    page = visitor(locale=language, **PHONE)
    page.goto(regular.deal["url"])
    expect(page.locator("#rows tr").nth(2)).to_be_in_viewport(ratio=0.99)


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


def test_a_live_board_equals_a_reload_after_a_result_a_rename_and_a_registration(visitor, server, regular):
    rival = Bot(server.url)
    rival.start(suits=1, seed="crowded")
    regular.submit(re.search(r"/friends/add/\w+/", rival.get("/friends/").text)[0], {})
    deal = regular.deal["url"]
    paths = [deal, f"{deal}?friends=1&no_undo=1", "/boards/?friends=1", f"{deal}?registered=1&friends=1"]
    pages = [visitor() for _ in paths]
    for page, path in zip(pages, paths, strict=True):
        become(page, regular)
        page.goto(path)
        expect(page.get_by_text("Live", exact=True)).to_be_visible()
    pages[0].locator("summary", has_text="Filters").focus()

    rival.play(rival.start(suits=1, daily="today"), GIVE_UP)
    rival.play(rival.start(deal=regular.deal["id"]), server.winning_line(regular.deal["id"]))
    rival.post("/api/me/name", {"username": "Renamed Rival"})
    for page in pages[:3]:
        expect(page.locator(".standings")).to_contain_text("Renamed Rival")
    password = dict.fromkeys(("password", "password1", "password2"), "eight long legs")
    rival.submit("/accounts/register/", {"username": "Registered Rival", **password})
    expect(pages[0].locator("summary", has_text="Filters")).to_be_focused()
    for page in pages:
        expect(page.locator(".standings")).to_contain_text("Registered Rival")
        live = shown(page)
        page.reload()
        assert live == shown(page)


def test_others_results_reach_a_board_and_the_home_page_with_no_fetch(visitor, server):
    me = Bot(server.url)
    game = me.start(suits=2, daily="today")
    me.play(game, GIVE_UP)
    crowd = f"from tests.spiderhub.leaderboards.crowds import add_crowd; add_crowd({game['deal']['id']!r}, %s)"
    server.python(crowd % "range(200, 249)")
    board, home = visitor(locale="hi-IN"), visitor()
    for page, path in ((board, game["deal"]["url"]), (home, "/")):
        become(page, me)
        page.goto(path)
        page.route(server.url + path, lambda route: route.abort())
    total = int(board.locator("#total").inner_text()) + 7
    server.python(crowd % "range(150, 156)")
    # A shell has no way to tell the server, so the last result is a real one.
    rival = Bot(server.url)
    rival.play(rival.start(suits=2, daily="today"), [*server.winning_line(game["deal"]["id"])[:30], ["resign"]])

    expect(board.locator("#total")).to_have_text(str(total))
    expect(home.locator("[data-rank-on=daily-2]")).to_have_text(re.compile(rf"Rank \d+ of {total}"))
    live = shown(board)
    board.unroute_all()
    board.reload()
    expect(board.locator("[data-if-live]")).to_be_visible()
    assert live == shown(board)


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

    page.evaluate("document.title = 'Yesterday'")
    me.play(game, GIVE_UP)
    expect(page.get_by_role("link", name="Watch the solution")).to_be_visible()
    expect(page).to_have_title(re.compile("Seed empty"))
    expect(page.get_by_role("link", name="Replay")).to_have_count(2)

    page.evaluate("navigator.share = async (what) => { window.shared = what.text }; null")
    page.get_by_role("button", name="Share").click()
    page.locator("#ask-name").get_by_role("button", name="Keep").click()
    assert f"{server.url}/en/s/" in eventually(lambda: page.evaluate("window.shared"))
    page.get_by_role("button", name="Challenge a friend").click()
    expect(page.get_by_role("button", name="Share the link")).to_be_visible()
