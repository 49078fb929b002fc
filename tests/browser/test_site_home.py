import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.checks import bot_for
from tests.server import Bot, Server


def started_game(page, server):
    expect(page).to_have_url(re.compile("/games/"))
    return bot_for(page, server).get(f"/api/games/{page.url.split('/')[-2]}").json()


def test_the_profile_takes_in_the_games_that_waited_on_the_device(page, server):
    deals = Bot(server.url).get("/api/casual/deals?suits=1&count=1").json()["deals"]
    page.goto("/robots.txt")
    # The first makes the visitor a guest.
    for played, letter in enumerate("ab", 1):
        body = {"id": letter * 16, "deal": deals[0]["id"], "actions": [["deal"]], "times_ms": [0]}
        record = json.dumps({"order": 1, "suits": 1, "won": False, "body": body})
        page.evaluate("(pair) => localStorage.setItem(...pair)", [f"spiderhub.casual.1.finished.{body['id']}", record])
        page.goto("/me/")
        expect(page.locator(".totals dd").first).to_have_text(str(played))


def test_a_bad_seed_is_explained_and_kept_and_a_good_one_is_played(page, server):
    page.goto("/")
    page.get_by_role("link", name="Play a seed").click()
    seed = page.get_by_label("Seed", exact=True)
    seed.fill("x" * 65)
    seed.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("1 to 64 characters")
    expect(seed).to_have_value("x" * 65)
    seed.fill(" Diwali  २०२६ ")
    seed.press("Enter")
    assert started_game(page, server)["deal"]["seed"] == "diwali 2026"


def made_challenge(page, server):
    expect(page).to_have_url(re.compile("/c/"))
    made = Bot(server.url).get(f"/api/challenges/{page.url.split('/')[-2]}").json()
    return made["race"], made["deal"]["seed"]


@pytest.mark.parametrize(("who", "race"), [("Anyone with the link", False), ("A race, now", True)])
def test_the_sheet_for_friends_makes_a_challenge_or_a_race(page, server, who, race):
    page.goto("/")
    page.locator("#with-friends").click()
    page.get_by_label(who).check()
    page.get_by_role("button", name="Get the link").click()
    assert made_challenge(page, server) == (race, None)


def test_a_seed_makes_a_challenge(page, server):
    page.goto("/seeds/")
    page.get_by_label("Seed", exact=True).fill("diwali 2026")
    page.get_by_role("button", name="Challenge with it").click()
    assert made_challenge(page, server) == (False, "diwali 2026")


def test_a_races_link_pasted_as_a_seed_opens_its_lobby(page):
    page.goto("/challenges/new/?kind=race")
    page.get_by_role("button", name="Get the link").click()
    expect(page).to_have_url(re.compile("/c/"))
    link = page.url
    page.context.clear_cookies()
    page.goto("/seeds/")
    page.get_by_label("Seed", exact=True).fill(f"Race me at {link}.")
    page.get_by_role("button", name="Play this seed").click()
    expect(page).to_have_url(link)


def test_the_choice_of_suits_is_remembered_for_a_random_seed(page):
    page.route("**/api/games", lambda route: route.abort())
    page.goto("/seeds/")
    page.get_by_label("Four suits").check()
    page.reload()
    with page.expect_request("**/api/games") as asked:
        page.get_by_role("button", name="Play a random seed").click()
    assert asked.value.post_data_json == {"suits": 4}


def test_a_tab_left_open_overnight_offers_the_new_days_deal(visitor, tmp_path):
    """The server's day is turned by moving it from the world's last time zone to its first."""
    with Server(tmp_path, SPIDERHUB_TIME_ZONE="Etc/GMT+12") as server:
        page = visitor(base_url=server.url)
        page.clock.install()
        page.goto("/")
        yesterday = page.locator("#today time").get_attribute("datetime")
        board, calendar = page.context.new_page(), page.context.new_page()
        board.goto(Bot(server.url).start(suits=1, daily="today")["deal"]["url"])
        calendar.goto("/calendar/")
        day = calendar.locator("#day h2").inner_text()

        server.stop(kill=True)
        with page.expect_event("requestfailed"):
            page.clock.fast_forward("25:00:00")
        expect(board.get_by_role("button", name="Play this deal")).to_be_disabled()

        server.env["SPIDERHUB_TIME_ZONE"] = "Etc/GMT-14"
        server.run("adopt", "time-zone")
        server.start()
        page.clock.fast_forward("01:00")
        expect(page.locator("#today time")).not_to_have_attribute("datetime", yesterday)
        expect(board.get_by_role("button", name="Practise")).to_be_enabled()
        expect(calendar.locator("#day h2")).not_to_have_text(day)
        page.get_by_role("button", name="Play today’s daily").click()
        assert started_game(page, server)["deal"]["day"] > yesterday
