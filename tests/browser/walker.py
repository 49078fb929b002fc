"""Follows every link and presses every button of a page, and then those of each page that they lead to."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from urllib.parse import urlsplit

from playwright.sync_api import Error

from tests.server import eventually

# What a person could press now: the controls of the foremost dialog, or else of the page. A column is not a button.
_CONTROLS = """() => {
  const root = [...document.querySelectorAll("dialog[open]")].pop() ?? document;
  window.controls = [...root.querySelectorAll("a[href], button:not(.pile), summary")].filter(
    (node) => node.checkVisibility() && !node.matches(":disabled") && (!node.href || node.origin === location.origin),
  );
  return controls.map((node) => {
    if (node.download) return "#download";
    if (node.href) return `link ${node.pathname}${node.search}`;
    const within = node.parentElement.closest("[id]")?.id ?? "";
    const text = node.matches("[data-theme-switch]") ? "Theme" : (node.ariaLabel ?? node.innerText);
    const label = text.replace(/[\\d\\s]+/g, " ").trim();
    return node.id ? `#${node.id}` : `#${within} ${label}`;
  });
}"""
_PRESS = "(index) => { window.pressed = true; controls[index].click(); }"
# The deals that casual play keeps for later arrive in the background.
_COUNT_WAITS = """
window.waits = 0;
const plainFetch = fetch;
window.fetch = (address, options) => {
  const weight = String(address).includes("/casual/deals") ? 0 : 1;
  waits += weight;
  return plainFetch(address, options).finally(() => setTimeout(() => (waits -= weight), 20));
};
navigation.addEventListener("navigate", (event) => {
  if (event.downloadRequest === null && !event.destination.sameDocument) waits += 1;
});
"""
_AT_REST = """async () => {
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  const signs = "[aria-busy=true], .review-pending, #transport:disabled, #connection[data-state=connecting]";
  // A button stays busy behind a dialog that it has opened, as Share does while a guest is asked for a name.
  const root = [...document.querySelectorAll("dialog[open]")].pop() ?? document;
  const waiting = [...root.querySelectorAll(signs)].some((node) => node.checkVisibility());
  const empty = document.querySelector("#cards") && !document.querySelector("#cards .card[data-card]");
  return document.readyState === "complete" && !waits && !waiting && !empty;
}"""
_LEFT_THE_PAGE = re.compile("context was destroyed|controls is not defined|ERR_ABORTED|interrupted by another")
_ID = re.compile(r"(?:(?<=/[ct]/)|(?<=/games/|/deals/)|(?<=/players/|/compare/))\w+")


@dataclass
class Scene:
    """A game that the page's player has. It is made again whenever a button has spoiled it."""

    game_id: str
    open_page: Callable[[], object]
    is_spoiled: Callable[[], bool]


class Walker:
    """`pressed` names what it pressed on the first page. `seen` is shared between walks.

    On a second page, a link that names no game and a button are tried once in all the walks, since most are the same
    from every game. Those of a challenge or a tournament are tried in each.
    """

    def __init__(self, page, seen):
        self.page, self.pressed = page, set()
        self._seen, self._seen_in_this_walk, self._refusals = seen, set(), []
        page.add_init_script(_COUNT_WAITS)
        page.on("response", self._note_refusal)
        page.on("dialog", lambda dialog: dialog.accept())

    def walk(self, scene, make_scene):
        """`make_scene` gives another, when a button has spoiled this one."""
        self._make_scene, self._scene, self._route = make_scene, scene, None
        assert self._reach(())
        self._first_page((), set())

    def go_to(self, address):
        """Even while the open page is leaving by itself, as a lobby does when its game begins."""
        self._surely(lambda: [self.page.goto(address)])

    def _first_page(self, route, offered):
        """Press what the presses of `route` have brought out. Opening a dialog or a fold uses up no depth."""
        place, controls = self._place(), self._controls()
        fresh = [c for c in dict.fromkeys(controls) if c not in offered and f"{place} {c}" not in self.pressed]
        self.pressed.update(f"{place} {control}" for control in fresh)
        for control in fresh:
            if not self._reach(route, control):
                self._scene = self._new_scene()
                # Some buttons depend on the cards, such as those of a plan, and new cards may not bring them out.
                if not self._reach(route, control):
                    self.pressed.remove(f"{place} {control}")
                    continue
            before = self._controls()
            if not self._press(control, route):
                self._route = None
                self._second_page((*route, control))
            elif self._controls() != before:
                self._route = (*route, control)
                self._first_page(self._route, offered | set(controls))

    def _second_page(self, route):
        address, place, cookies = self.page.url, self._place(), self.page.context.cookies()
        here = True
        # Links go first, while the page is as it was found.
        for exact in sorted(self._exact_controls(), key=lambda control: control.startswith("#")):
            control = self._general(exact)
            key = control if control.startswith("link") else f"{place} {control}"
            done = self._seen_in_this_walk if "<" in control or key.startswith(("/c/", "/t/")) else self._seen
            if key in done:
                continue
            if control.startswith("link"):
                self.go_to(exact.removeprefix("link "))
                self._check((*route, control))
                here = False
            else:
                if not here:
                    # The open page may be asking for something, and would be refused while there are no cookies.
                    self.go_to("about:blank")
                    self.page.context.clear_cookies()
                    self.page.context.add_cookies(cookies)
                    self.go_to(address)
                    self._check(route)
                # An earlier button may have taken it away, as calling off a challenge does.
                if control not in (before := self._controls()):
                    continue
                here = self._press(control, route) and self._controls() == before
            done.add(key)

    def _new_scene(self):
        self.go_to("about:blank")
        self._route = None
        return self._make_scene()

    def _reach(self, route, control=None):
        """Whether the presses of `route` can be made on the first page, and then `control` is offered."""
        if self._route != route:
            if self._scene.is_spoiled():
                self._scene = self._new_scene()
            self._scene.open_page()
            self._check(())
            for index, earlier in enumerate(route):
                if earlier not in self._controls():
                    return False
                self._press(earlier, route[:index])
            self._route = route
        return control is None or control in self._controls()

    def _press(self, control, route):
        """Whether the same document is still open afterwards."""
        self._surely(lambda: control not in (found := self._controls()) or self._click(found.index(control)))
        self._check((*route, control))
        return self._surely(lambda: [self.page.evaluate("'pressed' in window")])[0]

    def _place(self):
        return self._general(urlsplit(self.page.url).path)

    def _click(self, index):
        self.page.evaluate(_PRESS, index)
        return True

    def _check(self, route):
        """Wait until the page has loaded and waits for nothing, and any table on it has cards."""
        try:
            self._surely(lambda: self._refusals or self.page.evaluate(_AT_REST))
            assert not self._refusals, self._refusals
        except AssertionError as error:
            error.add_note(f"On {self.page.url}, after pressing: {' > '.join(route)}")
            raise

    def _controls(self):
        return [self._general(control) for control in self._exact_controls()]

    def _exact_controls(self):
        return self._surely(lambda: [self.page.evaluate(_CONTROLS)])[0]

    def _general(self, text):
        """The same for every scene of one kind."""
        return _ID.sub("<id>", text.replace(self._scene.game_id, "<own>")) if "/" in text else text

    def _note_refusal(self, response):
        # A 503 is a deal that is still being proved, for which the page asks again.
        if response.status >= 400 and response.status != 503:
            self._refusals.append(f"{response.status} from {response.request.method} {response.url}")

    @staticmethod
    def _surely(ask):
        """The first true answer, from whichever document is open by then."""

        def attempt():
            try:
                return ask()
            except Error as error:
                if not _LEFT_THE_PAGE.search(error.message):
                    raise

        return eventually(attempt)
