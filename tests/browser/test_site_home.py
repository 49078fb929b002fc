import re

import pytest
from playwright.sync_api import expect

from tests.browser.checks import PHONE, bot_for
from tests.server import Bot, Server


def started_game(page, server):
    expect(page).to_have_url(re.compile("/games/"))
    return bot_for(page, server).get(f"/api/games/{page.url.split('/')[-2]}").json()


def test_a_newcomer_on_a_phone_is_playing_todays_deal_in_one_tap(visitor, server):
    page = visitor(**PHONE)
    page.goto("/")
    expect(page.get_by_role("button", name="Play Four suits")).to_be_in_viewport(ratio=1)
    page.get_by_role("button", name="Play One suit").tap()
    game = started_game(page, server)
    assert (game["ranked"], game["deal"]["suits"], bool(game["deal"]["day"])) == (True, 1, True)

    page.go_back()
    expect(page.get_by_role("link", name="Continue One suit")).to_have_attribute("href", game["url"])


def test_a_bad_seed_is_explained_and_kept_and_a_good_one_is_played(page, server):
    page.goto("/")
    seed = page.get_by_label("Name your own deal")
    seed.fill("x" * 65)
    seed.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("1 to 64 characters")
    expect(seed).to_have_value("x" * 65)
    seed.fill(" Diwali  २०२६ ")
    seed.press("Enter")
    assert started_game(page, server)["deal"]["seed"] == "diwali 2026"


@pytest.mark.parametrize(
    ("button", "race", "seed"),
    [("Challenge a friend", False, None), ("Race", True, None), ("Challenge with it", False, "diwali 2026")],
)
def test_one_tap_makes_a_challenge_or_a_race(page, server, button, race, seed):
    page.goto("/")
    page.get_by_label("Name your own deal").fill("diwali 2026")
    page.get_by_role("button", name=button).click()
    expect(page).to_have_url(re.compile("/c/"))
    made = Bot(server.url).get(f"/api/challenges/{page.url.split('/')[-2]}").json()
    assert (made["race"], made["deal"]["seed"], made["seats"]) == (race, seed, 2)


def test_a_races_link_pasted_as_a_seed_opens_its_lobby(page, server):
    page.goto("/")
    page.get_by_role("button", name="Race").click()
    expect(page).to_have_url(re.compile("/c/"))
    link = page.url
    page.context.clear_cookies()
    page.goto("/")
    page.get_by_label("Name your own deal").fill(f"Race me at {link}.")
    page.get_by_role("button", name="Play this seed").click()
    expect(page).to_have_url(link)


def test_the_choice_of_suits_is_remembered_for_a_new_game(page):
    page.route("**/api/games", lambda route: route.abort())
    page.goto("/")
    page.get_by_label("Four suits").check()
    page.reload()
    with page.expect_request("**/api/games") as asked:
        page.get_by_role("button", name="New game").click()
    assert asked.value.post_data_json == {"suits": 4}


def test_a_tab_left_open_overnight_offers_the_new_days_deal(visitor, tmp_path):
    """The server's day is turned by moving it from the world's last time zone to its first."""
    with Server(tmp_path, SPIDERHUB_TIME_ZONE="Etc/GMT+12") as server:
        page = visitor(base_url=server.url)
        page.clock.install()
        page.goto("/")
        yesterday = page.locator("#today time").get_attribute("datetime")
        page.get_by_label("Name your own deal").fill("half-typed")
        board, calendar = page.context.new_page(), page.context.new_page()
        board.goto(Bot(server.url).start(suits=1, daily="today")["deal"]["url"])
        calendar.goto("/calendar/")
        day = calendar.locator("#day h2").inner_text()

        server.stop(kill=True)
        with page.expect_event("requestfailed"):
            page.clock.fast_forward("25:00:00")
        expect(page.get_by_role("timer")).to_have_text("0:00")
        expect(board.get_by_role("button", name="Play this deal")).to_be_disabled()

        server.env["SPIDERHUB_TIME_ZONE"] = "Etc/GMT-14"
        server.start()
        page.clock.fast_forward("01:00")
        expect(page.locator("#today time")).not_to_have_attribute("datetime", yesterday)
        expect(page.get_by_label("Name your own deal")).to_have_value("half-typed")
        expect(board.get_by_role("button", name="Practise")).to_be_enabled()
        expect(calendar.locator("#day h2")).not_to_have_text(day)
        page.get_by_role("button", name="Play One suit").click()
        assert started_game(page, server)["deal"]["day"] > yesterday
