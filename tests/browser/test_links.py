"""A link for a group on phones: the sheet that makes it, the name that goes on it, and all that follows."""

import re
import secrets

from playwright.sync_api import expect

from tests.browser.checks import PHONE, axe_findings, become, bot_for
from tests.browser.test_challenges import at_the_table
from tests.server import Bot, eventually

# A real sheet opens only just after a tap. `refusals` stands for a reply that outlasted the tap.
SHARE_SHEET = """
window.shared = []; window.refusals = 0;
navigator.share = async (what) => {
  if (window.refusals-- > 0) throw new DOMException("", "NotAllowedError");
  shared.push(what.url);
}
"""
RESIGN_AFTER = [["deal"], ["resign"]]


def unique(name):
    return f"{name} {''.join(secrets.choice('bcdfhjlmpqrvw') for _ in range(6))}"


def shared(page, count):
    eventually(lambda: page.evaluate("shared.length") == count)
    return page.evaluate("shared")[-1]


def test_five_people_open_one_link_and_all_five_play(visitor, server):
    pages = host, first, *others = [visitor(**PHONE) for _ in range(6)]
    host.add_init_script(SHARE_SHEET)
    host.goto("/friends/")
    host.locator("[data-with-friends]").first.tap()
    host.get_by_role("button", name="Get the link").tap()
    host.get_by_role("button", name="Share the link").tap()
    question = host.get_by_role("dialog", name="What should your friends call you?")
    question.get_by_role("textbox").fill(name := unique("Asha"))
    question.get_by_role("button", name="Use this name").tap()
    link = shared(host, 1)

    host.get_by_role("button", name="Play this deal").tap()
    for page in (first, *others):
        page.goto(link)
        expect(page.locator("h1")).to_have_text(f"{name} challenges you")
        expect(page.locator("main .primary:visible")).to_have_count(1)
        expect(page.locator("#seats")).to_be_empty()
        page.get_by_role("button", name="Play this deal").tap()
    players = [at_the_table(page, server) for page in pages]
    assert len({game["deal"]["id"] for _, game in players}) == 1

    def end(index, actions):
        bot, game = players[index]
        bot.play(game, actions)

    end(0, server.winning_line(players[0][1]["deal"]["id"]))
    expect(host.locator("#result")).to_contain_text("Nobody else has finished yet.")
    expect(host.locator("#rematch")).to_be_hidden()
    end(1, RESIGN_AFTER)
    expect(host.locator("#result")).to_contain_text("You beat")
    expect(first.locator("#result")).to_contain_text(f"{name} beat you")
    expect(host.locator("#result .primary:visible")).to_have_text(re.compile("^Rematch"))
    first.get_by_role("button", name="Rematch").tap()
    expect(first).to_have_url(re.compile("/c/"))
    assert first.url != link.replace("/en/", "/")

    host.get_by_role("button", name="Give up the free seats").tap()
    host.get_by_role("dialog").get_by_role("button", name="Give up the free seats").tap()
    expect(host.locator(".free-seats")).to_be_hidden()
    for index in range(2, len(pages)):
        end(index, RESIGN_AFTER)
    (last := others[-1]).goto(link)
    expect(last.locator("#stage")).to_contain_text(f"{name} won.")
    expect(last.locator("#players").get_by_role("link", name="Compare")).to_have_count(5)
    last.get_by_role("button", name=f"Add {name} as a friend").tap()
    expect(last.get_by_text(f"You and {name} are now friends.")).to_be_visible()
    assert [each["name"] for each in bot_for(last, server).get("/api/me/rivals").json()["rivals"]] == [name]
    last.goto(link)
    expect(last.locator(".tallies")).to_have_text(f"Your tally: You 0, {name} 1")
    last.get_by_role("button", name="Join the rematch").tap()
    expect(last).to_have_url(first.url)


def test_a_guest_is_asked_for_a_name_once_and_told_why_one_is_refused(visitor, server):
    bot, page = Bot(server.url), visitor(**PHONE)
    made = bot.post("/api/challenges", {"suits": 1}).json()
    become(page, bot)
    page.add_init_script(SHARE_SHEET)
    page.goto(made["url"])
    share, question = page.get_by_role("button", name="Share the link"), page.locator("#ask-name")
    share.tap()
    question.get_by_role("textbox").fill("<Asha>")
    page.keyboard.press("Enter")
    expect(question.get_by_role("alert")).to_contain_text("cannot contain “<”")
    assert axe_findings(page) == []
    page.keyboard.press("Escape")
    expect(question).to_have_count(0)

    share.tap()
    page.evaluate("refusals = 1")
    question.get_by_role("button", name=f"Keep “{made['host']}”").tap()
    page.get_by_role("dialog", name="It is ready to send.").get_by_role("button", name="Share").tap()
    assert shared(page, 1).endswith(made["url"])
    page.reload()
    share.tap()
    assert shared(page, 1).endswith(made["url"])


def test_the_sheet_challenges_one_friend_and_remembers_suits_and_strict(visitor, server):
    host, friend, page = Bot(server.url), Bot(server.url), visitor(**PHONE)
    friend.start(challenge=host.post("/api/challenges", {"suits": 1, "seats": 2}).json()["code"])
    become(page, host)
    sheet = page.get_by_role("dialog", name="Who will you play with?")

    def open_sheet():
        page.goto("/friends/")
        page.locator("[data-with-friends='']").first.tap()

    open_sheet()
    expect(sheet.get_by_text("Strict")).to_be_hidden()
    sheet.get_by_label("One friend").check()
    expect(sheet.get_by_label("Which friend")).to_have_value(friend.get("/api/me").json()["player"]["name"])
    assert axe_findings(page) == []
    sheet.get_by_text("More options").tap()
    sheet.get_by_label("Strict").check()
    sheet.get_by_role("button", name="Send a challenge").tap()
    expect(page.locator("#answers")).to_contain_text("Invited")
    made = host.get(f"/api/challenges/{page.url.split('/')[-2]}").json()
    assert (made["seats"], made["strict"]) == (2, True)

    open_sheet()
    expect(sheet.get_by_role("checkbox", name="Strict")).to_be_checked()
    sheet.get_by_label("Two suits").check()
    sheet.get_by_label("A club, every day").check()
    sheet.get_by_role("button", name="Start a club").tap()
    expect(page).to_have_url(re.compile("/clubs/new/"))
    expect(page.get_by_label("Two suits")).to_be_checked()


def test_a_house_bot_has_its_hindi_name_and_a_resignation_is_worded_alike_everywhere(visitor, server):
    bot, page = Bot(server.url), visitor(locale="hi")
    race = bot.post("/api/challenges", {"suits": 1, "race": True}).json()
    bot.post(f"/api/challenges/{race['code']}/bot", {"level": 1})
    become(page, bot)
    page.goto(race["url"])
    expect(page.locator("#players")).to_contain_text("पिद्दी (बॉट)")

    made = bot.post("/api/challenges", {"suits": 1}).json()
    rival = Bot(server.url)
    for player in (rival, bot):
        player.play(game := player.start(challenge=made["code"]), RESIGN_AFTER)
    become(english := visitor(), bot)
    english.goto(game["url"])
    expect(english.locator("#rivals li")).to_contain_text(["Finished · 0 runs, 0 turned"] * 2)
    english.goto(made["url"])
    expect(english.locator("#players .outcome")).to_have_text(["0 runs, 0 turned"] * 2)
