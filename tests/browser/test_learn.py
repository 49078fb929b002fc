"""The tutorial, and the ways into it and out of it."""

import re
import time

import pytest
from playwright.sync_api import expect

from tests.browser.casual_driver import Casual
from tests.browser.checks import DESKTOP, PHONE, axe_findings, become
from tests.browser.looks import faults_in_looks
from tests.browser.table_driver import Table
from tests.browser.test_play_slips import middle
from tests.browser.tutorial_driver import Tutorial
from tests.server import Bot, eventually

OFFER = "Learn it in two minutes"


def learner(visitor, **options):
    return Tutorial(visitor(reduced_motion="reduce", **options), touch=options.get("has_touch", False))


@pytest.mark.parametrize("way", ["touch", "mouse", "keyboard"])
def test_every_step_can_be_done_and_the_last_leads_to_a_one_suit_game(device, way):
    casual = device(**(PHONE if way == "touch" else DESKTOP))
    Tutorial(casual.page, touch=way == "touch", keys=way == "keyboard").open().finish()
    assert casual.saved().stored("game")["deal"]["suits"] == 1


def test_a_tap_on_the_card_that_a_task_names_does_it(visitor):
    tutorial = learner(visitor, **PHONE)
    tutorial.page.clock.install()
    for number, step in enumerate(tutorial.open().steps, 1):
        tutorial.open(f"/learn/#{number}")
        for task in step["tasks"]:
            expect(tutorial.page.locator("#task")).to_have_text(task["text"])
            # Two taps in one place would otherwise be a double tap.
            tutorial.page.clock.run_for(500)
            kind, *move = task["action"]
            tutorial.tap(move[0], move[2]) if kind == "move" else tutorial.act([kind])
        expect(tutorial.page.locator("#task")).to_have_text(step["rule"])


def test_a_wrong_move_gets_a_kind_word_and_the_step_can_still_be_done(visitor):
    tutorial = learner(visitor).open("/learn/#2")
    page, before = tutorial.page, tutorial.shown()
    page.keyboard.type("74")
    expect(page.locator("#advice")).to_contain_text("one that is one higher")
    expect(page.locator(".card[data-mark=source]")).to_have_count(3)
    tutorial.drag(3, 0, 1)
    expect(page.locator("#advice")).to_contain_text("An empty column takes any card")
    eventually(lambda: tutorial.shown() == before)
    expect(page.locator(".card[data-mark=source]")).to_have_count(3)
    tutorial.solve()
    expect(page.locator("#advice")).to_be_hidden()


def test_a_learner_who_fills_the_gap_at_once_is_not_sent_back_to_be_refused(visitor):
    tutorial = learner(visitor).open("/learn/#6")
    tutorial.drag(3, 6, 1)
    expect(tutorial.page.locator("#task")).to_have_text("Now deal.")


def test_steps_can_be_skipped_and_gone_back_to_and_a_reload_or_another_language_keeps_the_place(visitor):
    tutorial = learner(visitor).open("/learn/?next=/privacy/")
    page = tutorial.page
    for name in ("Back", "Skip", "Skip", "Skip", "Back"):
        page.get_by_role("button", name=name).press("Enter")
    page.reload()
    assert tutorial.number == 3
    page.locator("[data-opens=menu]").press("Enter")
    page.get_by_role("button", name="हिन्दी").press("Enter")
    expect(page.locator("html")).to_have_attribute("lang", "hi")
    assert tutorial.number == 3
    for _ in range(6):
        page.locator("#skip-step").press("Enter")
    expect(page).to_have_url(re.compile("/privacy/$"))


def test_a_double_tap_on_a_button_goes_on_by_one_step(visitor):
    tutorial = learner(visitor, **PHONE)
    tutorial.page.clock.install()
    tutorial.open().page.clock.pause_at(time.time() + 600)
    spot = middle(tutorial.page.locator("#skip-step"))
    for _ in range(2):
        tutorial.press(*spot), tutorial.release()
        expect(tutorial.page.locator(".tap-shield")).to_be_attached()
    assert tutorial.number == 2


def test_a_next_that_is_no_path_of_this_site_is_ignored(visitor):
    page = learner(visitor).open("/learn/?next=//other.invalid/").page
    for link in ("#onward", "#leave"):
        expect(page.locator(link)).to_have_attribute("href", "/play/?suits=1")


def test_a_screen_reader_hears_the_task_the_hint_the_move_and_the_rule(visitor):
    page = learner(visitor).open().page
    voice = page.locator("#voice")
    expect(voice).to_contain_text("Put the 6 on the 7")
    page.keyboard.press("h")
    expect(voice).to_contain_text("Column 4 to column 7: 6 of spades.")
    page.keyboard.type("47")
    expect(voice).to_contain_text("Well done! A card goes on a card that is one higher.")
    assert axe_findings(page) == []
    page.keyboard.press("Enter")
    expect(page.locator(".pile:focus")).to_have_count(1)
    assert faults_in_looks(page, "/learn/", "#step") == []


def test_a_two_seat_challenge_keeps_the_seat_of_a_newcomer_who_learns_first(visitor, server):
    challenge = Bot(server.url).post("/api/challenges", {"suits": 1, "seats": 2}).json()
    tutorial = learner(visitor, **PHONE)
    page = tutorial.page
    page.goto(challenge["url"])
    page.get_by_role("link", name=OFFER).tap()
    tutorial.saved()
    assert Bot(server.url).post("/api/games", {"challenge": challenge["code"]}).json()["code"] == "challenge_full"
    tutorial.finish()
    expect(page).to_have_url(server.url + challenge["url"])
    expect(page.get_by_role("link", name=OFFER)).to_be_hidden()
    page.locator("[data-start-game*=challenge]").tap()
    Table(page).saved()
    assert [each["you"] for each in page.request.get(f"/api/challenges/{challenge['code']}").json()["entries"]] == [
        True
    ]


def test_a_race_or_a_round_that_starts_takes_the_learner_to_their_table(visitor, server):
    host, page = Bot(server.url), visitor(reduced_motion="reduce")
    race = host.post("/api/challenges", {"suits": 1, "race": True}).json()
    page.goto("/en" + race["url"])
    page.get_by_role("link", name=OFFER).click()
    Tutorial(page).solve()
    host.post(f"/api/challenges/{race['code']}/start", {})
    expect(page).to_have_url(re.compile("/games/"))

    entrant, page = Bot(server.url), visitor(reduced_motion="reduce")
    cup = host.post("/api/tournaments", {"title": "Cup", "suits": 1, "rounds": 1, "minutes": 10}).json()
    entrant.post(f"/api/tournaments/{cup['code']}/join", {})
    become(page, entrant)
    page.goto("/en" + cup["url"])
    page.get_by_role("link", name=OFFER).click()
    Tutorial(page).solve()
    host.post(f"/api/tournaments/{cup['code']}/start", {})
    expect(page).to_have_url(re.compile("/games/"))


def test_the_tables_menu_leads_to_the_tutorial_and_back_to_the_same_game(device):
    casual = device(reduced_motion="reduce").open()
    casual.press_button("#stock")
    page, cards = casual.page, casual.shown()
    casual.press_button("[data-opens=menu]")
    page.get_by_role("link", name="Learn to play").press("Enter")
    Tutorial(page).saved()
    page.get_by_role("link", name="Exit").press("Enter")
    page.wait_for_url("**/play/")
    assert Casual(page).saved().shown() == cards
