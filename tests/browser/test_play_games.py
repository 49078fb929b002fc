"""Whole games against the real server, by each kind of input."""

import json
import re

import pytest
from playwright.sync_api import expect

import game as rules
from tests.browser.checks import PHONE, axe_findings, become, bot_for
from tests.browser.conftest import at_midday
from tests.browser.table_driver import Table
from tests.server import Bot


def record_of(server, game):
    return json.loads(server.run("deal", "--id", game["deal"]["id"]).stdout)


def expect_a_saved_win(page):
    expect(page.get_by_role("heading", name=re.compile(r"Won in \d+ moves"))).to_be_visible()
    expect(page.locator("#result summary")).to_be_visible()


@pytest.fixture
def new_site(tmp_path):
    """On the shared server, a bot may have won the daily in less time."""
    with at_midday(tmp_path) as running:
        yield running
        assert running.new_errors() == []


def test_a_newcomer_wins_the_daily_by_mouse_and_stands_on_its_board_beside_a_rival(new_site, visitor):
    server, page = new_site, visitor(base_url=new_site.url)
    rival = Bot(server.url)
    rivals_game = rival.start(suits=1, daily="today")
    rival.play(rivals_game, [["deal"], ["resign"]])
    line = server.winning_line(rivals_game["deal"]["id"])

    page.goto("/")
    page.get_by_role("button", name="Play today’s daily").click()
    expect(page.locator("#opening")).to_contain_text("Your first try goes on the leaderboard")
    Table(page).play(line)
    expect_a_saved_win(page)
    expect(page.locator("[data-figure=score]")).to_have_text(str(1300 - rivals_game["deal"]["par"]))

    page.locator("#result").get_by_role("link", name="Rank 1 of").click()
    me, them = (bot.get("/api/me").json()["player"]["name"] for bot in (bot_for(page, server), rival))
    expect(page.get_by_role("row").nth(1)).to_contain_text(me)
    expect(page.get_by_role("row").filter(has_text=them)).to_be_visible()


def test_a_game_is_won_by_touch_on_a_phone(seat, line):
    me = seat(**PHONE)
    me.table.open(me.game).play(line)
    expect_a_saved_win(me.page)
    expect(me.page.locator("#result .primary:visible")).to_be_in_viewport(ratio=1)


def test_a_game_is_won_by_keyboard_alone(seat, server, line):
    me = seat(reduced_motion="reduce")
    me.table.open(me.game)
    game = rules.Game.start(record_of(server, me.game)["deck"])
    for action in line:
        keys = ["d"]
        if action[0] == "move":
            _, source, target, count = action
            spare = rules.table.run_length(game.table.columns[source].up) - count
            keys = [str((source + 1) % 10), *["ArrowDown"] * spare, str((target + 1) % 10)]
        for key in keys:
            me.page.keyboard.press(key)
        me.table.saved()
        game = game.apply(rules.action_from_json(action))
    expect_a_saved_win(me.page)
    expect(me.page.locator("#result-heading")).to_be_focused()
    assert axe_findings(me.page) == []


def test_a_ranked_game_is_given_up_only_when_confirmed_and_restarts_as_practice(seat, line):
    me = seat()
    opening = me.table.open(me.game).shown()
    me.table.play(line[:2])
    for answer in ("Keep playing", "Resign and restart"):
        assert me.bot.get(f"/api/games/{me.game['id']}").json()["status"] == "playing"
        me.page.get_by_role("button", name="New game").click()
        me.page.get_by_role("button", name="Restart this deal").click()
        me.page.get_by_role("button", name=answer).click()
    expect(me.page.locator("#opening").get_by_text("This is a practice game")).to_be_visible()
    assert me.table.saved().shown() == opening
    assert me.bot.get(f"/api/games/{me.game['id']}").json()["status"] == "resigned"


def test_nothing_that_the_page_receives_names_a_hidden_card(visitor, server):
    page, bot, received = visitor(), Bot(server.url), []
    game = bot.start(suits=4, daily="today")
    record = record_of(server, game)
    become(page, bot)
    page.on("response", lambda response: "/static/" in response.url or received.append(response))
    frames = []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda text: frames.append(text)))
    table = Table(page).open(game)
    page.get_by_role("button", name="Hint").click()
    expect(page.locator("#hint-note")).to_be_visible()

    text = " ".join([*frames, *(response.text() for response in received)])
    assert set(re.findall(r'"([A2-9TJQK][SHDC])"', text)) == {column[-1] for column in table.shown()}
    assert record["key"] not in text
