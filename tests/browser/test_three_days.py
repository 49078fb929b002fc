"""Strangers become rivals over three days, on phones. In each pair, one reads English and the other Hindi."""

from django.conf import settings
from playwright.sync_api import expect

from tests.browser.checks import PHONE, bot_for
from tests.browser.table_driver import Table
from tests.browser.test_shares import SHEET, link_shared, name_and_share
from tests.upgrade.sites import server_on

HINDI = {
    "Play today’s daily": "आज की बाज़ी खेलें",
    "Play the same cards": "इन्हीं पत्तों से खेलें",
    "Add {} as a friend": "{} को दोस्त बनाएँ",
    "You and {} are now friends.": "अब आप और {} दोस्त हैं।",
    "You beat {}": "आपने {} को हराया",
    "{} beat you": "{} ने आपको हराया",
    "Won in {} moves": "{} चालों में जीत",
    "0 runs, {} turned": "सीक्वेंस 0, खुले पत्ते {}",
    "You {}, {} {}": "आप {}, {} {}",
    "You came first of 4": "4 में पहला स्थान आपका",
    "Rank {} of 4": "4 में से रैंक {}",
}


class Person:
    def __init__(self, visitor, language, name=None):
        self.page = visitor(locale=language, reduced_motion="reduce", **PHONE)
        self.table, self.language, self.name = Table(self.page, touch=True), language, name

    def reads(self, english, *values):
        return (HINDI[english] if self.language == "hi" else english).format(*values)

    def sees(self, selector, english, *values):
        expect(self.page.locator(selector)).to_contain_text(self.reads(english, *values))

    def tap(self, english, *values):
        self.page.get_by_role("button", name=self.reads(english, *values)).tap()

    def sit_down(self, server, button):
        """Gives the cards that one tap puts on the table."""
        self.tap(button)
        expect(self.page.locator("#cards .card[data-card]")).to_have_count(10)
        self.bot = bot_for(self.page, server)
        self.game = self.bot.get(f"/api/games/{self.page.url.split('/')[-2]}").json()
        self.name = self.name or self.bot.get("/api/me").json()["player"]["name"]
        self.line = server.winning_line(self.game["deal"]["id"])
        return self.table.saved().shown()

    def win(self):
        self.result = "Won in {} moves", self.bot.play(self.game, self.line)["moves"]
        self.sees("#result-heading", *self.result)

    def give_up(self):
        self.table.play(self.line[:1])
        self.bot.play(self.game, [*self.line[1:15], ["resign"]])
        self.result = "0 runs, {} turned", self.bot.get(f"/api/games/{self.game['id']}").json()["entry"]["turned"]
        self.sees("#result-heading", *self.result)


def both_sides(winner, loser):
    return (winner, loser, "You beat {}"), (loser, winner, "{} beat you")


def expect_comparison(me, other, verdict, *, tables):
    me.sees("h1", verdict, other.name)
    for side, whose in (("own", me), ("other", other)):
        me.sees(f".compared-name.{side} + small >> nth=0", *whose.result)
    expect(me.page.locator("#progress:not([aria-busy]) .chart-other[d]")).to_have_count(2)
    expect(me.page.locator("[data-table]")).to_have_count(tables)


def share_and_befriend(server, sender, stranger):
    sender.page.add_init_script(SHEET)
    sender.page.goto(server.url)
    cards = sender.sit_down(server, "Play today’s daily")
    sender.win()
    name_and_share(sender.page, sender.name)

    # The link carries its sender's language, but the stranger has chosen their own.
    stranger.page.context.add_cookies(
        [{"name": settings.LANGUAGE_COOKIE_NAME, "value": stranger.language, "url": server.url}]
    )
    stranger.page.goto(link_shared(sender.page))
    expect(stranger.page.locator("h1")).to_have_text(f"{sender.name} {stranger.reads(*sender.result)}")
    assert stranger.sit_down(server, "Play the same cards") == cards
    stranger.give_up()
    stranger.tap("Add {} as a friend", sender.name)
    stranger.sees("main", "You and {} are now friends.", sender.name)

    for (me, other, verdict), tally in zip(both_sides(sender, stranger), ("1–0", "0–1"), strict=True):
        me.page.goto(f"{server.url}/friends/")
        expect(me.page.locator(".rivals .tally")).to_have_text(tally)
        me.page.locator(".rivals a").tap()
        me.page.locator(".meetings .button").tap()
        expect_comparison(me, other, verdict, tables=0)


def expect_recap(server, me, other, verdict, tally):
    me.page.goto(server.url)
    # The two pairs have equal results, which the board orders by time.
    rank = bot_for(me.page, server).get(f"/api/games/{me.game['id']}").json()["entry"]["rank"]
    me.sees("#recap .final", "You came first of 4" if rank == 1 else "Rank {} of 4", rank)
    me.sees("#recap .final", *me.result)
    me.sees("#recap .versus", verdict, other.name)
    me.sees("#recap .versus", *other.result)
    me.sees("#rival", "You {}, {} {}", tally[0], other.name, tally[1])


def get_even_beside_a_ghost(server, sender, stranger):
    for side, tally in zip(both_sides(sender, stranger), ((1, 0), (0, 1)), strict=True):
        expect_recap(server, *side, tally)
    sender.sit_down(server, "Play today’s daily")
    sender.give_up()
    stranger.sit_down(server, "Play today’s daily")
    expect(stranger.page.locator("#rivals")).to_contain_text(sender.name)
    stranger.win()
    for me, other, verdict in both_sides(stranger, sender):
        me.sees("#result-rivals", verdict, other.name)
        expect(me.page.locator("#result-rivals")).to_contain_text("1–1")


def watch_both_games(server, sender, stranger):
    for me, other, verdict in both_sides(stranger, sender):
        expect_recap(server, me, other, verdict, (1, 1))
        me.page.locator("#recap .versus").tap()
        expect_comparison(me, other, verdict, tables=2)
        expect(me.page.locator("#own .card[data-card]").first).to_be_visible()
        me.page.locator("[data-shows=other]").tap()
        expect(me.page.locator("#other .card[data-card]").first).to_be_visible()
        expect(me.page.locator("#own")).to_be_hidden()


def test_a_shared_daily_makes_rivals_who_see_the_same_tally_recap_and_comparison(visitor, tmp_path):
    pairs = [
        (Person(visitor, "en", "Meera"), Person(visitor, "hi")),
        (Person(visitor, "hi", "आशा"), Person(visitor, "en")),
    ]
    days = {"2026-12-30": share_and_befriend, "2026-12-31": get_even_beside_a_ghost, "2027-01-01": watch_both_games}
    for day, play in days.items():
        with server_on(tmp_path, None, moment=f"{day}T12:00:00+00:00", ticking=True) as server:
            for sender, stranger in pairs:
                play(server, sender, stranger)
                # A page left open would go on calling a server that has stopped.
                for person in (sender, stranger):
                    person.page.goto("about:blank")
            assert server.new_errors() == []
