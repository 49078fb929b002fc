"""An evening's tournament, with each person in a browser of their own."""

import re

from playwright.sync_api import expect

from tests.browser.checks import PHONE, axe_findings, scrolls_sideways
from tests.browser.test_challenges import at_the_table
from tests.server import Bot, eventually


def join(page, link, name):
    page.goto(link)
    page.get_by_label("What should we call you here?").fill(name)
    page.get_by_role("button", name="Join").click()
    expect(page.locator("#stage")).to_contain_text("You are in.")


def play_round(server, number, pages):
    """Each is carried to their table. The earlier in `pages`, the further they get."""
    for page, actions in zip(pages, (30, 15, 1), strict=False):
        expect(page.get_by_role("heading", level=1)).to_have_text(f"Round {number}")
        bot, game = at_the_table(page, server)
        bot.play(game, [*server.winning_line(game["deal"]["id"])[:actions], ["resign"]])


def test_three_rounds_lead_into_each_other_with_a_latecomer_and_a_dropout(visitor, server):
    host, mum, late = visitor(), visitor(**PHONE), visitor(**PHONE)
    host.goto("/")
    host.locator("#with-friends").click()
    host.get_by_label("A tournament").check()
    host.get_by_role("button", name="Set up a tournament").click()
    host.get_by_label("The tournament’s name").fill("Diwali evening")
    host.get_by_label("What should we call you here?").fill("Asha")
    host.get_by_role("button", name="Get the link").click()
    link = host.get_by_label("Link to share").input_value()
    join(mum, link, "Mum")
    expect(host.locator(".entrants li")).to_have_text(["Asha", "Mum"])

    host.get_by_role("button", name="Start round 1").click()
    expect(mum).to_have_url(re.compile("/games/"))
    join(late, link, "Dev")
    expect(late.locator("#this-round")).to_contain_text("Mum")
    play_round(server, 1, [mum, host])
    expect(host.get_by_role("button", name="Start the next round")).to_be_visible()
    host.locator("#result").get_by_role("link", name="Standings").click()
    mum.goto(f"{mum.url}replay/")
    host.get_by_role("button", name="Start round 2").click()
    play_round(server, 2, [late, mum, host])

    mum.goto("about:blank")
    expect(host.get_by_role("button", name="Start the next round")).to_be_visible()
    host.locator("#result").get_by_role("link", name="Standings").click()
    host.get_by_role("button", name="Start round 3").click()
    play_round(server, 3, [late, host])
    host.locator("#result").get_by_role("link", name="Standings").click()
    host.get_by_role("button", name="End this round now").click()
    host.get_by_role("dialog").get_by_role("button", name="End this round now").click()
    expect(host.locator(".podium bdi")).to_have_text(["Dev", "Mum", "Asha"])
    late.locator("#result").get_by_role("link", name="Standings").tap()
    expect(late.locator(".scores .you td")).to_have_text(["1", "5", "–", "3", "2"])
    assert (axe_findings(late), scrolls_sideways(late)) == ([], False)


def test_an_entrant_on_the_home_page_is_taken_to_the_round_and_its_result_follows_the_tournament(visitor, server):
    host, mum = visitor(**PHONE), visitor(**PHONE)
    host.goto("/tournaments/new/")
    host.get_by_label("The tournament’s name").fill("Holi")
    host.get_by_label("What should we call you here?").fill("Asha")
    host.get_by_role("button", name="Get the link").click()
    join(mum, link := host.get_by_label("Link to share").input_value(), "Mum")
    mum.goto("/")
    host.get_by_role("button", name="Start round 1").click()
    play_round(server, 1, [mum, host])
    expect(mum.get_by_text("when the host starts the round")).to_be_visible()
    host.get_by_role("button", name="Start the next round").click()
    expect(mum.get_by_role("heading", level=1)).to_have_text("Round 2")
    expect(host.get_by_role("heading", level=1)).to_have_text("Round 2")

    host.goto("/")
    expect(host.get_by_role("link", name="Round 2 has begun")).to_be_visible()
    at_the_table(mum, server)
    host.goto(link)
    host.get_by_text("For the host").click()
    host.get_by_role("button", name="End the tournament").click()
    host.get_by_role("dialog").get_by_role("button", name="End the tournament").click()
    mum.get_by_role("link", name="Podium and standings").click()
    expect(mum.locator(".podium bdi")).to_have_text(["Mum", "Asha"])


def test_a_background_tab_is_carried_to_its_round_and_has_not_seen_it_until_it_is_looked_at(visitor, server):
    host, mum, sockets = Bot(server.url), visitor(), []
    code = host.post("/api/tournaments", {"title": "Onam", "suits": 1, "rounds": 1, "minutes": 10}).json()["code"]
    join(mum, f"/t/{code}/", "Mum")
    join(visitor(), f"/t/{code}/", "Asha")
    mum.add_init_script("Object.defineProperty(document, 'hidden', { get: () => !window.looking })")
    mum.on("websocket", lambda socket: sockets.append(socket.url))
    # The table asks for its rivals last.
    with mum.expect_websocket(lambda socket: "view=table" in socket.url):
        eventually(lambda: host.post(f"/api/tournaments/{code}/start").is_success)
    assert "/games/" in mum.url
    assert [url for url in sockets if "/ws/games/" in url] == []

    mum.evaluate("window.looking = true; document.dispatchEvent(new Event('visibilitychange'))")
    at_the_table(mum, server)
