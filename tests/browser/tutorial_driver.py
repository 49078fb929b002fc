"""Goes through the tutorial as a learner does: ``Tutorial(page).finish()``, once the page is at /learn/."""

import json

from playwright.sync_api import expect

from tests.browser.table_driver import Table


class Tutorial(Table):
    """With `keys` it is played by the keyboard alone."""

    def __init__(self, page, *, touch=False, keys=False):
        super().__init__(page, touch=touch)
        self._keys = keys

    def open(self, address="/learn/"):
        self.page.goto(address)
        return self.saved()

    def saved(self):
        """Nothing is sent, so there are only the cards to wait for."""
        expect(self.page.locator("#step")).to_be_visible()
        expect(self.page.locator("#cards[aria-busy]")).to_have_count(0)
        return self

    @property
    def steps(self):
        return json.loads(self.saved().page.locator("#config").text_content())["steps"]

    @property
    def number(self):
        """Of the step on the table, from 1."""
        return int(self.saved().page.locator("#step-number").text_content())

    def act(self, action, columns=None):
        if self._keys:
            self.page.keyboard.type("d" if action[0] == "deal" else "".join(str((at + 1) % 10) for at in action[1:3]))
        else:
            super().act(action, columns)

    def solve(self):
        """Do what the step on the table asks."""
        step = self.steps[self.number - 1]
        # The guard against a double tap on the last button may lie over a card.
        expect(self.page.locator(".tap-shield")).to_have_count(0)
        for task in step["tasks"]:
            expect(self.page.locator("#task")).to_have_text(task["text"])
            self.saved().act(task["action"])
        expect(self.page.locator("#task")).to_have_text(step["rule"])

    def go_on(self):
        """Press the one button that a finished step shows."""
        button = self.page.locator("#step .primary:visible")
        if self._keys:
            expect(button).to_be_focused()
            self.page.keyboard.press("Enter")
        else:
            button.tap() if self._finger else button.click()

    def finish(self):
        """Solve every step that is left, and follow the last button to wherever it leads."""
        for number in range(self.number, len(self.steps) + 1):
            expect(self.page.locator("#step-number")).to_have_text(str(number))
            self.solve()
            self.go_on()
        self.page.wait_for_url(lambda url: "/learn/" not in url)
