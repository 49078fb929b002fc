"""From every kind of game, open and ended, no link or button leads to a fault, an error page or an empty table."""

import re
import secrets
from datetime import date, timedelta
from functools import partial

import pytest
from playwright.sync_api import expect

from tests.browser.casual_driver import PREFIX, Casual
from tests.browser.checks import PHONE, become
from tests.browser.conftest import SEED, at_midday, first_gentle_deal
from tests.browser.walker import Scene, Walker
from tests.server import Bot, eventually

# Dealing with moves to be made earns a lesson.
OPENING = [["deal"], ["deal"]]
ENDING = [["deal"], ["deal"], ["deal"], ["resign"]]
# These show that a walk got as far as it should.
PRESSED_IN_PLAY = {"/games/<own>/replay/ #forward", "/games/<own>/ #stock", "/games/<own>/ #give-up Resign"}
PRESSED_AFTER_THE_END = {
    "/games/<own>/review/ #play-on",
    "/games/<own>/replay/ #play-on",
    "/games/<own>/ link /games/<own>/replay/",
}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Its own, since the walk leaves players waiting for matches."""
    with at_midday(tmp_path_factory.mktemp("data")) as running:
        first_gentle_deal(running)
        yield running


@pytest.fixture(scope="module")
def seen():
    return set()


@pytest.fixture
def walker(visitor, seen):
    page = visitor(**PHONE, reduced_motion="reduce", permissions=["clipboard-read", "clipboard-write"])
    return Walker(page, seen)


def made(bot, path, **body):
    reply = eventually(lambda: (answer := bot.post(path, body)).status_code != 503 and answer)
    return reply.raise_for_status().json()


def after_the_signal(bot, code):
    eventually(lambda: bot.get(f"/api/challenges/{code}").json()["starts_in_ms"] == 0)
    return bot.start(challenge=code)


def daily(me, rival):
    return [bot.start(suits=1, daily="today") for bot in (me, rival)]


def past_daily(me, rival):
    day = date.fromisoformat(me.get("/api/me").json()["today"]) - timedelta(3)
    return [me.start(suits=1, daily=str(day))]


def seed(me, rival):
    return [me.start(suits=1, seed=SEED)]


def practice(me, rival):
    me.play(me.start(suits=1, seed=SEED), [["resign"]])
    return seed(me, rival)


def challenge(me, rival):
    code = made(me, "/api/challenges", suits=1, seats=2)["code"]
    return [bot.start(challenge=code) for bot in (me, rival)]


def race(me, rival):
    code = made(me, "/api/challenges", suits=1, race=True, seats=2)["code"]
    made(rival, f"/api/challenges/{code}/join")
    made(me, f"/api/challenges/{code}/start")
    return [after_the_signal(bot, code) for bot in (me, rival)]


def match(me, rival):
    """Either may meet someone whom an earlier walk left waiting, or a house bot."""
    codes = [made(bot, "/api/matches", suits=1)["code"] for bot in (me, rival)]
    return [after_the_signal(bot, code) for bot, code in zip((me, rival), codes, strict=True)]


def tournament_round(me, rival):
    code = made(me, "/api/tournaments", title="Evening", suits=1, rounds=1, minutes=60)["code"]
    made(rival, f"/api/tournaments/{code}/join")
    made(me, f"/api/tournaments/{code}/start")
    round_code = eventually(lambda: me.get(f"/api/tournaments/{code}").json()["round"])
    return [after_the_signal(bot, round_code) for bot in (me, rival)]


def sent_casual_game(me):
    [deal] = eventually(lambda: me.get("/api/casual/deals?suits=1").json().get("deals"))
    actions = OPENING + ENDING
    log = {"id": secrets.token_hex(8), "deal": deal["id"], "actions": actions, "times_ms": [0] * len(actions)}
    return me.get(f"/api/games/{made(me, '/api/casual/games', **log)['game']}").json()


def walk_the_pages(walker, me_and_game, *, ended):
    """`me_and_game` makes a new player with a game. The table is walked last, since its buttons spoil the most."""
    me, game = me_and_game()

    def open_page(ending):
        # An open result asks for its standing by itself, and would be refused while there are no cookies.
        walker.go_to("about:blank")
        walker.page.context.clear_cookies()
        become(walker.page, me)
        walker.go_to(game["url"] + ending)
        if ended and not ending:
            expect(walker.page.locator("#result summary")).to_be_visible()

    def is_spoiled():
        return not ended and me.play(game, [])["status"] != "playing"

    def scene(ending):
        return Scene(game["id"], partial(open_page, ending), is_spoiled)

    def new_scene(ending):
        nonlocal me, game
        me, game = me_and_game()
        return scene(ending)

    # An open game's lessons are not offered, but its player may watch it so far.
    for ending in ("review/", "replay/", "") if ended else ("replay/", ""):
        walker.walk(scene(ending), partial(new_scene, ending))


@pytest.mark.parametrize("ended", [False, True], ids=["open", "ended"])
@pytest.mark.parametrize("kind", [daily, past_daily, seed, practice, challenge, race, match, tournament_round])
def test_a_game_on_the_server(walker, server, kind, ended):
    def me_and_game():
        me, rival = Bot(server.url), Bot(server.url)
        games = kind(me, rival)
        for bot, game in zip((me, rival), games, strict=False):
            bot.play(game, OPENING + ENDING * ended)
        return me, games[0]

    walk_the_pages(walker, me_and_game, ended=ended)
    assert (PRESSED_AFTER_THE_END if ended else PRESSED_IN_PLAY) <= walker.pressed


def test_a_casual_game_that_was_sent(walker, server):
    walk_the_pages(walker, lambda: ((me := Bot(server.url)), sent_casual_game(me)), ended=True)
    assert walker.pressed >= PRESSED_AFTER_THE_END


@pytest.mark.parametrize("ended", [False, True], ids=["open", "ended"])
def test_a_casual_game_on_the_device(walker, ended):
    table = Casual(walker.page)
    # With the last button's game still on the device, the page would first ask whether to give it up.
    table.page.add_init_script(f"if (location.search.endsWith('&afresh')) localStorage.removeItem('{PREFIX}game')")

    def open_page():
        table.page.context.clear_cookies(name="django_language")
        walker.go_to("/play/?suits=1&afresh")
        table.saved()
        if ended:
            table.lose()
            expect(table.page.locator("#result [data-page=replay]")).to_have_attribute("href", re.compile("/games/"))
        else:
            table.press_button("#stock")

    scene = Scene("none", open_page, lambda: False)
    walker.walk(scene, lambda: scene)
    assert f"/play/ {'#try-again' if ended else '#pause'}" in walker.pressed
