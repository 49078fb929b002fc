"""Starting a game while a worker dies."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.checks import become
from tests.browser.conftest import SEED
from tests.server import Bot, Server, eventually

AT_THE_TABLE = re.compile(r"/games/\w+/")


def fail_first(page, path, *failures):
    """Answer the first requests for `path` with these statuses. "lost" lets the server act, and drops its reply."""
    waiting, lost = list(failures), []

    def answer(route):
        if not waiting:
            route.continue_()
        elif (failure := waiting.pop(0)) == "lost":
            lost.append(route.fetch().json())
            route.abort("connectionreset")
        else:
            route.fulfill(status=failure, body="")

    page.route(f"**{path}", answer)
    return lost


def test_a_daily_starts_once_through_a_proxys_errors_and_a_lost_reply(page, server):
    bot = Bot(server.url)
    bot.start(suits=1, seed=SEED)
    become(page, bot)
    page.goto("/")
    lost = fail_first(page, "/api/games", 502, "lost", 503, 504)
    page.get_by_role("button", name="Play today’s daily").click()
    expect(page).to_have_url(AT_THE_TABLE)
    assert page.url == server.url + lost[0]["url"]
    assert lost[0]["ranked"]


def test_a_game_starts_when_the_only_worker_comes_back(visitor, tmp_path):
    with Server(tmp_path) as worker:
        page = visitor(base_url=worker.url)
        page.goto("/s/abcdefghjkmn/")  # a dead link's page offers the daily, and never refreshes itself
        worker.stop(kill=True)
        # The second try is held, so that the tries do not run out while a busy machine starts the worker.
        tries = []
        page.route("**/api/games", lambda route: tries.append(route) or len(tries) > 1 or route.continue_())
        page.locator("[data-start-game*=daily]").first.click()
        expect(page.get_by_text("Reconnecting…")).to_be_visible()
        worker.start()
        eventually(lambda: page.wait_for_timeout(10) or len(tries) > 1)
        tries[1].continue_()
        expect(page).to_have_url(AT_THE_TABLE)


@pytest.mark.parametrize(("path", "failure"), [("/api/casual/hints", 503), ("/api/games", 501)])
def test_what_must_not_wait_or_is_of_no_use_to_repeat_is_sent_once(page, path, failure):
    page.goto("/")
    fail_first(page, path, failure)
    posting = """async ([path, body]) => {
        const shell = document.querySelector('script[src$="site/shell.js"]').src;
        const { post } = await import(new URL("../shared/api.js", shell));
        return post(path, body).then(() => "repeated", (error) => error.code);
    }"""
    assert page.evaluate(posting, [path, {"suits": 1, "seed": SEED}]) == "unavailable"
