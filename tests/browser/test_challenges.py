"""Challenges, races and accounts, with each person in a browser of their own."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.checks import PHONE, become, bot_for
from tests.browser.looks import faults_in_looks
from tests.browser.table_driver import Table
from tests.server import Bot


def at_the_table(page, server):
    """The page's player as a bot, and the game that it has open."""
    expect(page).to_have_url(re.compile("/games/"))
    Table(page).saved()
    bot = bot_for(page, server)
    return bot, bot.get(f"/api/games/{page.url.split('/')[-2]}").json()


def finish(page, server, line):
    """All but the last action are made elsewhere, which the page follows."""
    bot, game = at_the_table(page, server)
    expect(page.locator("#moves")).to_have_text(str(bot.play(game, line[:-1])["moves"]))
    Table(page).play(line[-1:])


def resign(page):
    page.get_by_role("button", name="New game").click()
    for dialog in ("#new-game", "#give-up"):
        page.locator(dialog).get_by_role("button", name="Resign", exact=True).click()


def test_a_challenge_goes_from_link_to_result_and_rematch(visitor, server):
    host, friend = visitor(), visitor(**PHONE)
    host.goto("/challenges/new/")
    host.get_by_role("button", name="Get the link").click()
    host.get_by_text("QR code").click()
    host.get_by_role("button", name="Keep").click()
    expect(host.locator(".qr svg")).to_be_visible()
    link = host.get_by_label("Link to share").input_value()

    friend.goto(link)
    friend.get_by_role("button", name="Play this deal").tap()
    _, game = at_the_table(friend, server)
    expect(host.locator("#players")).to_contain_text("Still playing")
    finish(friend, server, server.winning_line(game["deal"]["id"]))
    expect(host.locator("#players")).to_contain_text(f"Won in {game['deal']['par']} moves")
    friend.locator("#result").get_by_role("link", name="Challenge page").tap()

    host.get_by_role("button", name="Play this deal").click()
    expect(host.locator("#rivals li").first).to_contain_text(re.compile(r"Ghost: .*0 runs"))
    Table(host).play([["deal"]])
    resign(host)
    expect(host.locator("#rivals li").first).to_contain_text(f"Won in {game['deal']['par']} moves")
    expect(friend.locator("#stage")).to_contain_text("You beat")
    host.locator("#result").get_by_role("link", name="Challenge page").click()
    expect(host).to_have_url(link.replace("/en/", "/"))
    host.get_by_text("Rematch options").click()
    host.get_by_label("Strict").check()
    host.get_by_role("button", name="Rematch").click()
    expect(host).not_to_have_url(link.replace("/en/", "/"))
    friend.get_by_role("button", name="Join the rematch").tap()
    expect(friend).to_have_url(host.url)
    expect(host.locator("#players li")).to_have_count(2)
    expect(host.locator(".terms")).to_contain_text("No hints")


def test_three_race_from_the_lobby_to_the_podium_though_one_drops_out_and_returns(visitor, server):
    pages = host, fast, flaky = [visitor(), visitor(**PHONE), visitor()]
    host.goto("/challenges/new/")
    host.get_by_label("A race").check()
    host.get_by_text("More options").click()
    host.get_by_label("Strict").check()
    host.get_by_role("button", name="Get the link").click()
    expect(host.locator(".terms")).to_contain_text("No hints")
    lobby = host.url
    host.get_by_text("Add a bot").click()
    host.get_by_role("button", name="Mite").click()
    expect(host.locator("#players")).to_contain_text("Mite (bot)")
    host.get_by_role("button", name="Remove the bot").click()
    for page in (fast, flaky):
        page.goto(lobby)
        page.get_by_role("button", name="Join the race").click()
    expect(host.locator("#players .here")).to_have_count(3)
    host.get_by_role("button", name="Start the race").click()
    games = [at_the_table(page, server)[1] for page in pages]
    assert Table(host).shown() == Table(fast).shown() == Table(flaky).shown()

    flaky.goto("about:blank")
    line = server.winning_line(games[0]["deal"]["id"])
    finish(fast, server, line)
    expect(host.locator("#rivals li").first).to_contain_text("Won")
    flaky.goto(games[2]["url"])
    finish(flaky, server, line)
    Table(host).play([["deal"]])
    resign(host)

    host.get_by_role("link", name="Podium").click()
    names = [bot_for(page, server).get("/api/me").json()["player"]["name"] for page in (fast, flaky, host)]
    expect(host.locator("#podium bdi")).to_have_text(names)
    expect(host.locator("#podium small").last).to_have_text(re.compile(r"0 runs, \d+ turned"))
    height_with = "(name, text) => { name.textContent = text; return name.offsetHeight; }"
    short, long = (host.locator("#podium bdi").last.evaluate(height_with, "W" * count) for count in (1, 30))
    assert short == long, "a name must not break in the middle of a word"
    expect(host.get_by_role("button", name="Rematch")).to_be_visible()


def test_an_invitation_is_seen_declined_joined_left_and_called_off_with_no_reload(visitor, server):
    bots = Bot(server.url), Bot(server.url)
    made = bots[0].post("/api/challenges", {"suits": 1, "seats": 2}).json()
    bots[1].start(challenge=made["code"])
    host, friend = visitor(), visitor(**PHONE)
    become(host, bots[0]), become(friend, bots[1])
    friend.goto("/guide/")
    host.goto("/friends/")
    host.locator(".rivals a").click()
    host.get_by_role("link", name="Challenge", exact=True).click()
    bots[1].post("/api/me/name", {"username": "Invited Friend"})
    expect(host.locator("#friends-sheet h2")).to_contain_text("Invited Friend")
    host.get_by_role("button", name="Invite to a race").click()
    expect(host.locator("#answers")).to_contain_text("Invited Friend")

    friend.get_by_role("link", name="Friends 1 invitation").tap()
    friend.get_by_role("button", name="Decline").tap()
    expect(host.locator("#answers")).to_contain_text("Not playing")
    expect(friend.locator(".badge")).to_have_count(0)
    friend.goto(host.url)
    friend.get_by_role("button", name="Join the race").tap()
    expect(host.get_by_role("button", name="Start the race")).to_be_visible()
    friend.get_by_role("button", name="Leave").tap()
    expect(host.get_by_role("button", name="Start without rivals")).to_be_visible()
    host.get_by_role("button", name="Call it off").click()
    host.get_by_role("dialog").get_by_role("button", name="Call it off").click()
    expect(friend.locator("#stage")).to_contain_text("closed before anyone started it")


def test_a_host_is_asked_before_an_old_result_is_entered(page, server):
    bot = Bot(server.url)
    bot.play(bot.start(suits=1, seed="played before"), [["deal"], ["resign"]])
    become(page, bot)
    page.goto("/seeds/")
    page.get_by_label("Seed", exact=True).fill("played before")
    question = page.get_by_role("dialog", name="that game would be your entry")
    for answer in ("Cancel", "Challenge anyway"):
        page.get_by_role("button", name="Challenge with it").click()
        question.get_by_role("button", name=answer).click()
    expect(page.locator("#players")).to_contain_text("0 runs")


def test_a_host_is_asked_before_a_closed_seed_is_swapped_for_fresh_cards(page, host):
    become(page, host)
    page.goto(host.ended["url"])
    seed = page.locator(".seed").text_content()
    page.goto("/seeds/")
    page.get_by_label("Seed", exact=True).fill(seed)
    page.get_by_role("button", name="Challenge with it").click()
    page.get_by_role("dialog", name="These cards are closed").get_by_role("button", name="Use fresh cards").click()
    expect(page.locator("#about")).to_contain_text("Nobody saw this deal beforehand")


def test_a_result_is_sent_to_one_friend_after_another(page, server):
    bot = Bot(server.url)
    bot.play(game := bot.start(suits=1, seed="played before"), [["deal"], ["resign"]])
    first = bot.post("/api/challenges", {"game": game["id"], "seats": 2}).json()
    become(page, bot)
    page.goto(game["url"])
    page.locator("#result summary").click()
    page.get_by_role("button", name="Challenge a friend").click()
    expect(page).to_have_url(re.compile(f"/c/(?!{first['code']})"))
    second = page.url.split("/")[-2]
    Bot(server.url).start(challenge=second)
    page.get_by_role("button", name="Give up the free seats").click()
    page.get_by_role("dialog").get_by_role("button", name="Give up the free seats").click()
    page.get_by_role("button", name="Send to another friend").click()
    expect(page).to_have_url(re.compile(f"/c/(?!{first['code']}|{second})"))
    expect(page.locator("#players")).to_contain_text("0 runs")


def test_a_guest_who_registers_keeps_their_streak_on_any_device(visitor, server):
    bot, phone, laptop = Bot(server.url), visitor(**PHONE), visitor()
    bot.play(bot.start(suits=1, daily="today"), [["deal"], ["resign"]])
    become(phone, bot)
    phone.goto("/accounts/register/")
    phone.locator("[name=username]").fill("प्रिया")
    for field in phone.locator("[type=password]").all():
        field.fill("eight long legs")
    phone.get_by_role("button", name="Create my account").tap()
    expect(phone.locator("#today").get_by_text("1-day streak")).to_be_visible()

    laptop.goto("/accounts/login/")
    laptop.locator("[name=username]").fill("प्रिया")
    laptop.locator("[name=password]").fill("eight long legs")
    laptop.keyboard.press("Enter")
    expect(laptop.locator("#today").get_by_text("1-day streak")).to_be_visible()


@pytest.fixture(scope="module")
def host(server):
    """A guest with a friend, a finished challenge and a race in its lobby."""
    bot, friend = Bot(server.url), Bot(server.url)
    bot.ended, bot.lobby = (
        bot.post("/api/challenges", {"suits": 1, "seats": 2, "race": race}).json() for race in (False, True)
    )
    for player in (bot, friend):
        player.play(player.start(challenge=bot.ended["code"]), [["deal"], ["resign"]])
    return bot


@pytest.mark.parametrize(
    "path",
    ["{ended}", "{lobby}", "/challenges/new/", "/friends/", "/accounts/", "/accounts/register/", "/accounts/login/"],
)
def test_a_page_is_accessible_and_fits_a_small_phone(visitor, host, path):
    page = visitor(reduced_motion="reduce")
    become(page, host)
    assert faults_in_looks(page, path.format(ended=host.ended["url"], lobby=host.lobby["url"])) == []
