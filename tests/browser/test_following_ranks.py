"""A rank that is on screen follows its board."""

from playwright.sync_api import expect

from tests.browser.checks import become
from tests.browser.table_driver import Table, Wire
from tests.server import Bot, eventually


def test_an_open_result_follows_its_board_and_shares_the_true_rank(page, server):
    bot = Bot(server.url)
    game = bot.start(suits=1, seed="overtaken")
    bot.play(game, [["deal"], ["resign"]])
    further = [*server.winning_line(game["deal"]["id"])[:15], ["resign"]]
    become(page, bot)
    page.add_init_script("navigator.share = async ({ text }) => { window.shared = text; }")
    Table(page).open(game)
    rank = page.locator("#result [data-figure=rank]")
    expect(page.locator("#result").get_by_text("Yours is the first result on this deal.")).to_be_visible()
    expect(rank).to_be_hidden()
    for place in (2, 3, 4):
        rival = Bot(server.url)
        rival.play(rival.start(deal=game["deal"]["id"]), further)
        expect(rank).to_have_text(f"Rank {place} of {place}")
    page.locator("#share").click()
    page.locator("#ask-name").get_by_role("button", name="Keep").click()
    assert "rank 4 of 4" in eventually(lambda: page.evaluate("window.shared"))


def test_home_shows_a_game_that_it_has_sent_for_a_closed_page(page, server):
    bot = Bot(server.url)
    game = bot.start(suits=1, seed="won in a tunnel")
    *opening, last = server.winning_line(game["deal"]["id"])
    bot.play(game, opening)
    become(page, bot)
    wire, table = Wire(page), Table(page)
    table.open(game).saved()
    wire.cut()
    table.act(last)
    expect(page.locator("#result").get_by_text("This result is kept on your device")).to_be_visible()
    expect(page.get_by_text("Keep this page open").filter(visible=True)).to_have_count(0)
    expect(page.locator("#offline")).to_be_hidden()
    page.goto("/robots.txt")
    wire.mend()
    assert 'id="in-progress"' in page.goto("/").text()
    expect(page.locator("#in-progress")).to_have_count(0)
