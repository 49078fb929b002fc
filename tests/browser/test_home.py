"""The home page: its one main button, its suit picker, how little it shows, and the recap."""

import json
import re
from itertools import count

import pytest
from playwright.sync_api import expect

from tests.browser.checks import PHONE, axe_findings, become, bot_for, scrolls_sideways
from tests.server import Bot, eventually

GIVE_UP = [["deal"], ["resign"]]
CASUAL = "spiderhub.casual.1."
IN_SIGHT = """() => {
    const controls = "a[href], button, input, select, textarea, summary, [tabindex], [role=button]";
    const found = [...document.querySelectorAll(controls)].filter((control) => {
        const { top, bottom } = control.getBoundingClientRect();
        return !control.closest(".site-header") && control.checkVisibility() && bottom > 0 && top < innerHeight;
    });
    // A group of radios is one stop for the Tab key: the one that is checked.
    return found.filter((each) => each.type !== "radio" || each.checked).map((each) => each.innerText || each.name);
}"""
_numbers = count(1)


def main_button(page):
    return page.locator("main .primary:visible")


def named(server, name):
    bot = Bot(server.url)
    bot.deal = bot.start(suits=1, daily="2020-02-02")["deal"]["id"]
    bot.name = bot.post("/api/me/name", {"username": f"{name} {next(_numbers)}"}).json()["name"]
    return bot


def with_a_recap(server, rivals):
    """A player with a result on a daily that has closed, and friends who did better there."""
    bot = named(server, "Chitra")
    server.python(
        "from tests.spiderhub.leaderboards.crowds import Player, add_result, post_all\n"
        f"me = add_result({bot.deal!r}, {bot.name!r}, 200).player\n"
        f"games = [add_result({bot.deal!r}, f'Rival {{me.pk}} {{n}}', 150 + n) for n in range({rivals})]\n"
        "me.friends.add(*(game.player for game in games))\n"
        "post_all()"
    )
    return bot


def busy_player(server):
    """Has a game in progress, a result and a streak, a rival, invitations, a tournament and a club."""
    bot, friend = named(server, "Bala"), named(server, "Meera")
    friend.submit(re.search(r"/friends/add/\w+/", bot.get("/friends/").text)[0], {})
    for each in (bot, friend):
        each.play(each.start(suits=1, daily="today"), GIVE_UP)
    for _ in range(2):
        friend.post("/api/challenges", {"suits": 1, "friend": bot.name}).raise_for_status()
    bot.post("/api/clubs", {"name": "Weavers", "suits": 1}).raise_for_status()
    bot.post("/api/tournaments", {"title": "Diwali", "suits": 1, "rounds": 2, "minutes": 10}).raise_for_status()
    bot.play(bot.start(suits=1, seed="at the table"), [["deal"]])
    return bot


@pytest.mark.parametrize(
    "player",
    [lambda server: None, busy_player, lambda server: with_a_recap(server, 5)],
    ids=["visitor", "busy", "recap"],
)
def test_a_small_phone_has_six_controls_in_sight_and_one_main_button(visitor, server, player):
    bot = player(server)
    for locale, theme in (("en-GB", "light"), ("hi-IN", "dark")):
        page = visitor(locale=locale, color_scheme=theme, **PHONE)
        page.route("**/api/me/recap/seen", lambda route: route.fulfill(json={}))
        if bot:
            become(page, bot)
        page.goto("/")
        page.evaluate("document.fonts.ready.then(() => {})")
        assert 4 <= len(controls := page.evaluate(IN_SIGHT)) <= 6, controls
        expect(main_button(page)).to_be_in_viewport(ratio=1)
        assert page.locator(".site-header").bounding_box()["height"] < 110
        assert (axe_findings(page), scrolls_sideways(page)) == ([], False)
        page.locator("#picker :checked").focus()
        page.keyboard.press("Tab")
        expect(page.locator("#picker :focus")).to_have_count(0)


def test_a_newcomer_is_one_tap_from_the_tutorial_and_from_todays_daily(visitor, server):
    page = visitor(**PHONE)
    page.goto("/")
    main_button(page).tap()
    expect(page).to_have_url(re.compile("/learn/"))
    expect(page.locator("#cards .card[data-card]").first).to_be_visible()

    page.goto("/")
    page.get_by_role("button", name="Play today’s daily").tap()
    expect(page).to_have_url(re.compile("/games/"))
    game = bot_for(page, server).get(f"/api/games/{page.url.split('/')[-2]}").json()
    assert (game["ranked"], game["deal"]["suits"], bool(game["deal"]["day"])) == (True, 1, True)
    page.go_back()
    expect(main_button(page)).to_have_attribute("href", game["url"])


@pytest.mark.parametrize(
    ("key", "value", "words"),
    [
        ("spiderhub.learned", True, "Play your first game"),
        (f"{CASUAL}sent", {"id": "a" * 16}, "Play today’s daily"),
        (f"{CASUAL}game", {"status": "won", "actions": [["deal"]]}, "Play today’s daily"),
        (f"{CASUAL}game", {"status": "playing", "actions": [["deal"]]}, "Continue"),
        (f"{CASUAL}game", {"status": "playing", "actions": []}, "Learn to play"),
    ],
)
def test_the_main_button_follows_the_device_before_any_module_loads_and_nothing_moves_after(visitor, key, value, words):
    page, held = visitor(**PHONE), []
    page.goto("/robots.txt")
    page.evaluate("(items) => { Object.assign(localStorage, items) }", {key: json.dumps(value), "suits": "4"})
    page.route("**/js/site/home.js", lambda route: held.append(route))
    page.goto("/", wait_until="commit")
    page.locator(".site-footer").wait_for()
    expect(main_button(page)).to_contain_text(words)

    def places():
        return [page.locator(part).bounding_box() for part in ("main .primary:visible", "#picker", "#with-friends")]

    before = places()
    eventually(lambda: page.wait_for_timeout(0) or held)[0].continue_()
    expect(page.locator("#picker").get_by_label("Four suits")).to_be_checked()
    assert places() == before


def test_the_picked_suits_are_remembered_and_every_way_follows_them(device):
    table = device(**PHONE)
    page = table.page
    page.goto("/")
    page.locator("#picker").get_by_label("Two suits").tap()
    page.reload()
    refusal = {"code": "not_found", "message": "Not now"}
    page.route(re.compile("/api/(games|matches)$"), lambda route: route.fulfill(status=404, json=refusal))
    for button, path in (("Play today’s daily", "**/api/games"), ("Play a match", "**/api/matches")):
        with page.expect_request(path) as asked:
            page.get_by_role("button", name=button).tap()
        assert asked.value.post_data_json["suits"] == 2
    page.locator("#with-friends").tap()
    expect(page.get_by_role("dialog").get_by_label("Two suits")).to_be_checked()
    page.get_by_role("dialog").get_by_label("One suit").tap()
    page.get_by_role("button", name="Close").tap()
    expect(page.locator("#picker").get_by_label("One suit")).to_be_checked()
    expect(page.locator("#casual")).to_have_attribute("href", re.compile(r"/play/\?suits=1$"))

    page.locator("#casual").tap()
    expect(page.locator("#cards .card[data-card]")).to_have_count(10)
    page.locator("#stock").tap()
    expect(page.locator("#cards .card[data-card]")).to_have_count(20)
    page.goto("/")
    expect(page.locator("#casual")).to_have_attribute("href", re.compile("/play/$"))
    expect(page.locator("#casual")).to_be_hidden()
    main_button(page).tap()
    expect(page.locator("#cards .card[data-card]")).to_have_count(20)


def test_the_recap_is_used_up_only_on_a_screen_and_outlasts_a_live_refresh(visitor, server):
    bot, page, sent = with_a_recap(server, 1), visitor(**PHONE), []
    become(page, bot)
    page.add_init_script("Object.defineProperty(document, 'hidden', { get: () => !window.looking })")
    page.on("request", lambda request: request.url.endswith("/seen") and sent.append(request))
    page.goto("/")
    comparison = page.locator("#recap").get_by_role("link", name="beat you")
    expect(comparison).to_be_visible()
    page.reload()
    assert sent == []

    with page.expect_response("**/api/me/recap/seen"):
        page.evaluate("window.looking = true; document.dispatchEvent(new Event('visibilitychange'))")
    bot.post("/api/me/name", {"username": f"{bot.name} Rao"})
    expect(page.locator("#site-nav")).to_contain_text("Rao")
    expect(comparison).to_have_attribute("href", re.compile("/compare/"))
    page.reload()
    expect(page.locator("#recap")).to_be_empty()
    assert len(sent) == 1
