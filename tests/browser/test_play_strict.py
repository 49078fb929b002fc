"""Strict play at the table, where it is the player's choice and where it is required."""

from playwright.sync_api import expect

from tests.browser.checks import PHONE, axe_findings, become
from tests.browser.table_driver import Table
from tests.server import Bot


def sit_down(visitor, bot, game, stored="{}"):
    page = visitor(**PHONE)
    page.add_init_script(f"if (location.host) localStorage['spiderhub.table'] ??= {stored!r}")
    become(page, bot)
    return page, Table(page, touch=True).open(game)


def test_a_beginner_takes_a_hint_and_a_peek_unasked_and_never_meets_the_word(visitor, server):
    """The released table stored only the settings that were changed, so this is one of its players too."""
    bot = Bot(server.url)
    page, table = sit_down(
        visitor, bot, bot.start(suits=1, seed="with help or not"), '{"sound": false, "tips": ["move"]}'
    )
    expect(page.locator(".badge:visible")).to_have_text("Ranked")
    table.play([["deal"], ["undo"]])
    page.locator("#hint").tap()
    expect(page.locator("#hint-note")).to_be_visible()
    assert "strict" not in page.locator("body").inner_text().lower()
    assert bot.play(bot.start(suits=1, seed="with help or not"), []).items() >= {"peeks": 1, "hints": 1}.items()


def test_a_player_who_chose_it_is_asked_once_before_a_peek_or_a_hint_ends_strict_play(visitor, server):
    bot = Bot(server.url)
    page, table = sit_down(visitor, bot, bot.start(suits=1, seed="with help or not"), '{"askStrict": true}')
    badge, question = page.locator("#strict"), page.get_by_role("dialog", name="End strict play?")
    table.play([["deal"], ["deal"]])
    page.locator("#hint").tap()
    expect(question).to_be_visible()
    assert axe_findings(page) == []
    question.get_by_role("button", name="Stay strict").click()
    expect(badge).to_be_visible()

    page.reload()
    table.saved().act(["undo"])
    expect(question).to_contain_text("undoing it is a peek")
    question.get_by_role("button", name="Undo anyway").click()
    expect(badge).to_be_hidden()
    expect(page.locator(".badge:visible")).to_have_text("Ranked")
    table.saved()
    page.reload()
    table.saved()
    page.keyboard.press("z")
    expect(page.locator("#moves")).to_have_text("2")
    expect(question).to_be_hidden()


def test_a_strict_challenge_offers_no_hint_and_no_peek(visitor, server):
    bot = Bot(server.url)
    challenge = bot.post("/api/challenges", {"suits": 1, "strict": True}).json()
    page, table = sit_down(visitor, bot, bot.start(challenge=challenge["code"]))
    expect(page.locator("#opening")).to_contain_text("no hints")
    table.play([["deal"]])
    expect(page.locator("#hint")).to_be_hidden()
    expect(page.locator("#undo")).to_be_disabled()
    for key in "zh":
        page.keyboard.press(key)
        expect(page.locator("#flash")).to_contain_text("This game has no hints")
    table.play([["deal"]])
    expect(page.locator(".stock-count")).to_have_text("3")
    page.get_by_role("button", name="No hints").tap()
    expect(page.get_by_role("dialog")).to_contain_text("Everyone plays this game with no hints")
    assert "strict" not in page.locator("body").inner_text().lower()
