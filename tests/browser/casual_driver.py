"""Casual play as a test sees it: the page, and what the device has stored."""

import json

from playwright.sync_api import expect

from tests.browser.table_driver import Table
from tests.server import eventually

PREFIX = "spiderhub.casual.1."


class Casual(Table):
    def open(self, address="/play/"):
        self.page.goto(address)
        return self.saved()

    def saved(self):
        """Each action is stored as it is made, so there are only the cards, or the win, to wait for."""
        expect(self.page.locator("#cards .card[data-card], .rangoli").first).to_be_attached()
        return self

    def stored(self, name):
        return json.loads(self.page.evaluate("(key) => localStorage.getItem(key)", PREFIX + name) or "null")

    def store(self, name, value):
        self.page.evaluate("([key, text]) => localStorage.setItem(key, text)", [PREFIX + name, json.dumps(value)])

    def waiting(self):
        return [key for key in self.page.evaluate("Object.keys(localStorage)") if key.startswith(PREFIX + "finished.")]

    def wait_until_kept(self):
        kept = (
            "caches.match('/offline/', {ignoreVary: true}).then((page) => page && !!navigator.serviceWorker.controller)"
        )
        eventually(
            lambda: self.page.evaluate(kept) and all(len(self.stored(f"deals.{n}") or []) >= 20 for n in (1, 2, 4))
        )

    def press_button(self, selector):
        """By the keyboard, which needs no wait for the guard against double taps. A key alone waits for nothing."""
        self.page.locator(selector).and_(self.page.locator(":visible:not(:disabled)")).press("Enter")

    def lose(self):
        """Make a move and resign."""
        self.press_button("#stock")
        for selector in ("[data-opens=new-game]", "#new-game [data-resign]", "#give-up .danger"):
            self.press_button(selector)
        expect(self.page.locator("#result")).to_be_visible()

    def next_game(self):
        self.press_button("#next-game")
        expect(self.page.locator("#result")).to_be_hidden()


def tally(bot, suits=1):
    counts = bot.get("/api/me/statistics").json()["suits"][str(suits)]
    return counts["played"], counts["won"]
