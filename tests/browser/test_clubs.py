"""A club of five over a month's end, with each person in a browser of their own."""

import re

from playwright.sync_api import expect

from tests.browser.checks import PHONE, axe_findings, bot_for, scrolls_sideways
from tests.browser.table_driver import Table
from tests.upgrade.sites import server_on

NAMES = ["Asha", "Mum", "दादी", "Dev", "Meera"]


def play_the_daily(server, pages, lengths):
    """Each follows the winning line for so many actions and resigns, or for None to its end."""
    for page, length in zip(pages, lengths, strict=False):
        bot = bot_for(page, server)
        game = bot.start(suits=1, daily="today")
        if page is pages[0]:
            line = server.winning_line(game["deal"]["id"])
        bot.play(game, [*line[:length], ["resign"]] if length else line)


def test_a_season_drops_a_day_and_ends_with_a_champion(visitor, tmp_path):
    owner, mum, *_ = pages = [visitor(), *(visitor(**PHONE) for _ in NAMES[1:])]
    with server_on(tmp_path, None, moment="2026-12-30T12:00:00+00:00", ticking=True) as server:
        owner.goto(server.url)
        owner.locator("#with-friends").click()
        owner.get_by_label("A club, every day").check()
        owner.get_by_role("button", name="Start a club").click()
        owner.get_by_label("The club’s name").fill("The Raos")
        owner.get_by_label("What should we call you here?").fill(NAMES[0])
        owner.get_by_role("button", name="Get the link").click()
        link, path = owner.get_by_label("Link to share").input_value(), owner.url.removeprefix(server.url)
        owner.get_by_role("link", name="Club settings").click()
        owner.get_by_label("First day").fill("2026-12-30")
        owner.get_by_label("Worst days to drop").fill("1")
        owner.locator("#season").get_by_role("button", name="Save").click()
        expect(owner.locator(".toast")).to_have_text("Saved.")
        owner.get_by_role("link", name="The Raos").click()
        for page, name in zip(pages[1:], NAMES[1:], strict=True):
            page.goto(link)
            page.get_by_label("What should we call you here?").fill(name)
            page.get_by_role("button", name="Join the club").tap()
            expect(page.locator(".club-grid .you")).to_contain_text(name)
        play_the_daily(server, pages, [40, None, 30, 20])
        expect(owner.locator("#club")).to_contain_text("4 of 5 have played today")

    with server_on(tmp_path, None, moment="2026-12-31T12:00:00+00:00", ticking=True) as server:
        play_the_daily(server, pages, [50, 10])
        mum.goto(server.url + path)
        expect(mum.locator(".you td").first).to_have_text("224")
        expect(mum.locator(".you s")).to_have_count(1)
        assert (axe_findings(mum), scrolls_sideways(mum)) == ([], False)

    with server_on(tmp_path, None, moment="2027-01-01T03:00:00+00:00", ticking=True) as server:
        owner.goto(server.url)
        owner.get_by_role("link", name="The Raos").click()
        expect(owner.locator("#champions dd")).to_have_text("Mum · 224")
        expect(owner.locator(".club-grid td b")).to_have_text(["0"] * 5)
        owner.get_by_role("link", name="30 December").click()
        expect(owner.locator(".club-grid tbody tr").first).to_contain_text(re.compile(r"Mum\s+224"))
        mum.goto(server.url + path)
        owner.goto(f"{server.url}{path}settings/")
        assert axe_findings(owner) == []
        owner.get_by_label("Choose a member").select_option(label="Mum")
        owner.get_by_role("button", name="Remove").click()
        owner.get_by_role("dialog").get_by_role("button", name="Remove").click()
        expect(mum.get_by_role("heading", level=1)).to_have_text("For members only")


def test_a_strict_clubs_member_is_told_what_a_hint_costs_and_its_owner_before_a_season_ends(visitor, server):
    page = visitor(**PHONE)
    page.goto("/clubs/new/")
    page.get_by_label("The club’s name").fill("The Purists")
    page.get_by_label("What should we call you here?").fill("Asha")
    page.get_by_text("More options").tap()
    page.get_by_label("Strict").check()
    page.get_by_role("button", name="Get the link").click()
    page.get_by_role("button", name="Play today’s daily").click()
    Table(page).saved()
    page.locator("#hint").click()
    expect(page.get_by_role("dialog")).to_contain_text("It will earn no points in your strict clubs.")
    page.get_by_role("button", name="Take the hint").click()
    expect(page.locator("#hint-note")).to_be_visible()
    play_the_daily(server, [page], [20])
    page.locator("#result summary").click()
    expect(page.get_by_text("Not strict, so no points in: The Purists", exact=True)).to_be_visible()
    expect(page.get_by_text("Your clubs:")).to_be_hidden()

    page.get_by_role("link", name="The Purists").click()
    page.get_by_role("link", name="Club settings").click()
    page.get_by_label("Strict").uncheck()
    save = page.locator("#season").get_by_role("button", name="Save")
    save.click()
    expect(page.locator(".toast")).to_have_text("Saved.")
    page.get_by_label("First day").fill("2999-01-04")
    page.get_by_label("Last day").fill("2999-01-10")
    save.click()
    expect(page.get_by_role("dialog")).to_contain_text("would end the running season early")
    page.get_by_role("button", name="End the season").click()
    expect(save).not_to_have_attribute("aria-busy", "true")
    page.get_by_role("link", name="The Purists").click()
    expect(page.locator("#champions")).to_contain_text("Not final yet")
