"""Plays on the table as a person does: ``Table(page).play(line)``. It sees only what the page shows."""

import json

from playwright.sync_api import expect

from tests.server import PATIENCE

# Where each card is headed, which is where a press finds it, even while it is still sliding there.
_COLUMNS = """async () => {
  while (document.querySelector("#cards[aria-busy]")) await new Promise((resolve) => setTimeout(resolve, 4));
  const layer = document.querySelector("#cards").getBoundingClientRect();
  const cards = [...document.querySelectorAll("#cards .card:not(.leaving, .ghost)")].map((card) => {
    const { e: x, f: y } = new DOMMatrix(card.style.transform);
    return { x, top: layer.top + y, card: card.dataset.card ?? null };
  });
  return [...document.querySelectorAll("#cards .pile")].map((pile) => {
    const { left, width, bottom } = pile.getBoundingClientRect();
    const own = cards.filter(({ x }) => x === parseFloat(pile.style.left)).sort((a, b) => a.top - b.top);
    return { x: left + width / 2, top: layer.top, bottom, cards: own };
  });
}"""
_SAVED = """(patience) => new Promise((resolve, reject) => {
  const lamp = document.querySelector("#connection");
  const check = () => (!lamp || lamp.dataset.state === "saved") && resolve();
  if (lamp) new MutationObserver(check).observe(lamp, { attributes: true });
  setTimeout(() => reject(new Error(`The table is still ${lamp?.dataset.state}`)), patience);
  check();
})"""


def faces(state):
    """A state or view as `Table.shown` gives it."""
    return [[None] * column["down"] + list(column["up"]) for column in state["columns"]]


class Table:
    """The table on a page. With `touch` it is played by a finger, and otherwise by the mouse."""

    def __init__(self, page, *, touch=False):
        self.page = page
        self._finger = page.context.new_cdp_session(page) if touch else None

    def open(self, game):
        self.page.goto(game["url"])
        return self.saved()

    def saved(self):
        """Wait until the server has acknowledged everything, and the table has drawn it."""
        expect(self.page.locator("#connection")).to_have_attribute("data-state", "saved")
        expect(self.page.locator("#cards[aria-busy]")).to_have_count(0)
        return self

    def shown(self):
        """Each column's cards, lowest first, with None for a back."""
        return [[card["card"] for card in column["cards"]] for column in self.page.evaluate(_COLUMNS)]

    def point(self, column, count=1, columns=None):
        """The middle of what shows of the card that is `count` from the top, or a point in an empty column."""
        pile = (columns or self.page.evaluate(_COLUMNS))[column]
        edges = [card["top"] for card in pile["cards"]] or [pile["top"]]
        edges.append(pile["bottom"])
        return pile["x"], (edges[-count - 1] + min(edges[-count], edges[-count - 1] + 30)) / 2

    def press(self, x, y):
        if self._finger:
            self._touch("touchStart", {"x": x, "y": y})
        else:
            self.page.mouse.move(x, y)
            self.page.mouse.down()

    def slide(self, x, y):
        self._touch("touchMove", {"x": x, "y": y}) if self._finger else self.page.mouse.move(x, y)

    def release(self):
        self._touch("touchEnd") if self._finger else self.page.mouse.up()

    def tap(self, column, count=1):
        self.press(*self.point(column, count))
        self.release()

    def drag(self, source, target, count, columns=None):
        columns = columns or self.page.evaluate(_COLUMNS)
        self.press(*self.point(source, count, columns))
        self.slide(*self.point(target, 1, columns))
        self.release()

    def act(self, action, columns=None):
        """Make a move, a deal or an undo, without waiting for the server."""
        if action[0] == "move":
            self.drag(*action[1:], columns)
        else:
            button = self.page.locator({"deal": "#stock", "undo": "#undo"}[action[0]])
            button.tap() if self._finger else button.click()

    def play(self, actions):
        """Make each action once the one before it is saved, since it may need a card that has yet to turn up."""
        self.saved()
        for action in actions:
            self.act(action, self.page.evaluate(f"(ms) => ({_SAVED})(ms).then({_COLUMNS})", PATIENCE * 1000))
        return self.saved()

    def _touch(self, kind, *points):
        self._finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


class Wire:
    """The line between a page and the real server, which a test can cut, silence or hold up."""

    def __init__(self, page):
        self.page = page
        self.up = True
        """Whether a new socket gets through."""
        self.sent, self.heard = [], []
        self._ends, self._held, self._lost = [], None, ()
        page.route_web_socket("**/ws/games/*", self._connect)

    def cut(self):
        """Close the socket, and refuse new ones until `mend`."""
        self.up = False
        while self._ends:
            self._ends.pop().close(code=4000)

    def lose(self, *directions):
        """Lose what is "sent" or "heard" on the open socket, without closing it. A new socket works."""
        self._lost = directions

    def hold(self):
        """Keep the page's commands from the server until `mend`."""
        self._held = []

    def mend(self):
        held, self._held, self.up = self._held or [], None, True
        for deliver in held:
            deliver()

    def _connect(self, near):
        if not self.up:
            near.close(code=4000)
            return
        far, self._lost = near.connect_to_server(), ()
        self._ends.append(near)

        def outward(text):
            self.sent.append(json.loads(text))
            if self._held is not None:
                self._held.append(lambda: far.send(text))
            elif "sent" not in self._lost:
                far.send(text)

        def inward(text):
            self.heard.append(json.loads(text))
            if "heard" not in self._lost:
                near.send(text)

        near.on_message(outward)
        far.on_message(inward)
