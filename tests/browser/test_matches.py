"""Matches, from one tap on a phone to a rating that has moved."""

import re

from playwright.sync_api import expect

from tests.browser.checks import PHONE, axe_findings, scrolls_sideways
from tests.browser.table_driver import Table
from tests.browser.test_challenges import at_the_table, resign
from tests.server import PATIENCE


def test_a_lone_visitor_plays_a_labelled_bot_and_sees_a_rating_move(visitor, server):
    page = visitor(**PHONE)
    page.goto("/")
    page.locator("#match").tap()
    expect(page.get_by_role("heading", level=1)).to_have_text("Looking for a rival…")
    page.reload()
    at_the_table(page, server)
    expect(page.locator("#rivals")).to_contain_text("Mite (bot)")
    expect(page.locator("#clock")).to_have_text(re.compile(r"1[0-5]:\d\d"))
    Table(page, touch=True).play([["deal"]])
    page.get_by_role("button", name="New game").press("Enter")
    expect(page.locator("#new-game .actions .button:visible")).to_have_text(["Resign"])
    page.keyboard.press("Escape")
    resign(page)
    # The coach may have to be compiled first.
    expect(page.locator(".new-rating")).to_be_visible(timeout=3000 * PATIENCE)
    expect(page.locator("#verdict")).to_contain_text(
        re.compile(r"won the match.\s+Your rating 1\d\d\d\s+−\d+\s+provis")
    )
    expect(page.locator("#result-heading")).to_have_text("0 runs, 0 turned", use_inner_text=True)
    expect(page.locator("#score, #undo-cost, [data-figure=score]").filter(visible=True)).to_have_count(0)
    assert (axe_findings(page), scrolls_sideways(page)) == ([], False)
    # A winner's colours must be as easy to read.
    page.locator(".new-rating .down").evaluate("(change) => { change.className = 'up'; }")
    page.locator(".verdict").evaluate("(verdict) => { verdict.className = 'verdict won'; }")
    assert axe_findings(page) == []

    with page.context.new_page() as both:
        both.goto(page.get_by_role("link", name="Both results", include_hidden=True).get_attribute("href"))
        expect(both.locator("#players .you")).to_contain_text("rating before: 1500")

    page.get_by_role("button", name="Another match").tap()
    page.get_by_role("button", name="Cancel").tap()
    expect(page.locator("#match")).to_contain_text("Play a match")
    page.goto("/ratings/?suits=1")
    expect(page.locator(".board-you")).to_contain_text("provisional")
    assert (axe_findings(page), scrolls_sideways(page)) == ([], False)


def test_a_match_that_starts_at_once_skips_its_lobby(page, server):
    visited = []
    page.on("request", lambda request: visited.append(request.url))
    page.goto("/ratings/")
    page.locator("[data-bot='1']").click()
    at_the_table(page, server)
    assert [url for url in visited if "/c/" in url] == []


def test_two_visitors_are_paired_with_each_other(visitor, server):
    pages = [visitor(**PHONE), visitor(**PHONE)]
    for page in pages:
        page.goto("/")
    for page in pages:
        page.locator("#match").dispatch_event("click")
    (_, game), (_, rivals) = (at_the_table(page, server) for page in pages)
    assert game["challenge"]["code"] == rivals["challenge"]["code"]

    line = server.winning_line(game["deal"]["id"])
    Table(pages[0], touch=True).play(line[:15])
    Table(pages[1], touch=True).play(line[:1])
    resign(pages[0])
    expect(pages[0].locator("#verdict")).to_contain_text("Your rival is still playing.")
    resign(pages[1])
    expect(pages[0].locator("#verdict")).to_contain_text(
        re.compile(r"You won the match!\s+Both players are on one net")
    )
    expect(pages[0].locator("#result-rivals a")).to_have_text(re.compile("^Compare with ."))
    pages[0].locator("#result").get_by_role("link", name="Lessons").tap()
    expect(pages[0]).to_have_url(re.compile("/review/"))
    pages[0].goto(game["challenge"]["url"])
    expect(pages[0].locator("#players li").first).to_contain_text("you")
    expect(pages[0].locator("#players")).not_to_contain_text("rating before")
