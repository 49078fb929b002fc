"""How light and quick the game page is on a slow phone: ``python -m benchmarks.table``.

Chromium plays a whole two-suit game by touch at 360 × 640, with its CPU slowed four times, against a real server.
"""

import math
import tempfile
from itertools import pairwise
from typing import Any

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.report import percentile, print_table
from tests.browser.casual_driver import Casual
from tests.browser.checks import PHONE, become, launch_chromium
from tests.browser.table_driver import Table
from tests.server import Bot, Server

SLOWDOWN = 4
SLOW_DRAGS = 10
DRAG_SPEED = 200
"""Pixels a second."""
THINKING_MS, FINGER_MS = 450, 100
"""Any sooner, and the table would take the next tap on the same spot for half of a double tap."""

# Event Timing runs from the input's own timestamp to the frame on screen, in steps of 8 ms. It leaves out what
# takes less than 16 ms, so each release of a finger starts as that.
QUICKEST_MS = 16
WATCH_RELEASES = f"""() => {{
  window.releases = new Map();
  window.handling = [];
  addEventListener("pointerup", (event) => releases.set(event.timeStamp, {QUICKEST_MS}), true);
  new PerformanceObserver((list) => {{
    for (const {{ name, startTime, duration, processingStart, processingEnd }} of list.getEntries()) {{
      if (name !== "pointerup") continue;
      handling.push(processingEnd - processingStart);
      const at = [...releases.keys()].find((time) => Math.abs(time - startTime) < 1);
      releases.set(at ?? startTime, duration);
    }}
  }}).observe({{ type: "event", durationThreshold: {QUICKEST_MS} }});
}}"""
WATCH_FRAMES = """() => {
  window.frameTimes = [];
  let down = true;
  const note = (time) => down && frameTimes.push(time) && requestAnimationFrame(note);
  addEventListener("pointerdown", () => requestAnimationFrame(note), { once: true });
  addEventListener("pointerup", () => { down = false; }, { once: true });
}"""
WATCH_CARDS = """new MutationObserver(() => {
  if (document.querySelector("#cards .card[data-card]")) window.cardsOutAt ??= Date.now();
}).observe(document, { childList: true, subtree: true, attributeFilter: ["data-card"] })"""
BEST_HOME = """async ([piles, source, count]) => {
  const { bestHome } = await import(document.querySelector("link[href$='/play/rules.js']").href);
  const columns = piles.map((cards) => ({ down: cards.filter((card) => !card).length, up: cards.filter(Boolean) }));
  return bestHome({ columns }, source, count);
}"""
AT_REST = "() => Promise.allSettled(document.getAnimations().map((animation) => animation.finished))"


def phone(browser: Browser, bot: Bot, locale: str = "en") -> Page:
    page = browser.new_page(base_url=bot.url, locale=locale, device_scale_factor=2, **PHONE)
    become(page, bot)
    return page


def first_load(page: Page, game: dict[str, Any] | None, address: str = "/play/") -> float:
    """Kilobytes received with an empty cache until the cards are out: headers and the socket too, fonts aside.

    With no game it is the casual table at `address`. What that goes on to fetch for use offline is not counted.
    """
    network = page.context.new_cdp_session(page)
    asked_at: dict[str, float] = {}
    sizes: dict[str, int] = {}
    frames: list[int] = []

    def note(sent: dict[str, Any]) -> None:
        if sent["type"] != "Font":
            asked_at[sent["requestId"]] = 1000 * sent["wallTime"]

    network.on("Network.requestWillBeSent", note)
    network.on("Network.loadingFinished", lambda got: sizes.update({got["requestId"]: got["encodedDataLength"]}))
    network.on("Network.webSocketFrameReceived", lambda got: frames.append(len(got["response"]["payloadData"])))
    network.send("Network.enable")
    page.add_init_script(WATCH_CARDS)
    if game:
        Table(page).open(game)
    else:
        Casual(page).open(address)
    page.wait_for_load_state("networkidle")
    until = math.inf if game else page.evaluate("cardsOutAt")
    page.close()
    return (sum(frames) + sum(sizes.get(request, 0) for request, at in asked_at.items() if at <= until)) / 1000


def quick_drag(table: Table, source: int, target: int, count: int) -> None:
    """At a quick finger's pace. With no pauses, the release would queue behind the drawing of the press."""
    start, end = table.point(source, count), table.point(target)
    table.press(*start)
    table.page.wait_for_timeout(FINGER_MS)
    table.slide(*end)
    table.page.wait_for_timeout(FINGER_MS)
    table.release()


def tap_or_drag(table: Table, source: int, target: int, count: int) -> None:
    """A tap, where that sends the cards to the right column."""
    if table.page.evaluate(BEST_HOME, [table.shown(), source, count]) != ["move", source, target, count]:
        quick_drag(table, source, target, count)
        return
    table.press(*table.point(source, count))
    table.page.wait_for_timeout(FINGER_MS)
    table.release()


def slow_drag(table: Table, source: int, target: int, count: int) -> list[float]:
    """Make a move with a finger that Chromium slides on every frame, and give the milliseconds between frames."""
    (x, y), (to_x, _) = table.point(source, count), table.point(target)
    gesture = {
        "x": x,
        "y": y,
        "xDistance": to_x - x,
        "yDistance": 60,
        "speed": DRAG_SPEED,
        "gestureSourceType": "touch",
    }
    table.page.evaluate(WATCH_FRAMES)
    table.page.context.new_cdp_session(table.page).send("Input.synthesizeScrollGesture", gesture)
    return [later - earlier for earlier, later in pairwise(table.page.evaluate("frameTimes"))]


def play(page: Page, game: dict[str, Any], line: list[list[Any]]) -> tuple[list[float], list[float]]:
    """The time to paint each action of the line, and the frames of some slow drags on the fullest table."""
    table = Table(page, touch=True).open(game)
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    page.evaluate(WATCH_RELEASES)
    last_deal = max(index for index, action in enumerate(line) if action == ["deal"])
    frames: list[float] = []
    for index, action in enumerate(line):
        page.evaluate(AT_REST)
        if last_deal < index <= last_deal + SLOW_DRAGS:
            frames += slow_drag(table, *action[1:])
        elif action[0] == "move":
            tap_or_drag(table, *action[1:])
        else:
            table.act(action)
        # Asking the page anything at once would be work of ours inside the time that is measured.
        page.wait_for_timeout(THINKING_MS)
        table.saved()
    if page.get_by_role("heading", name="Won in").is_hidden():
        raise SystemExit("The game was not won, so the figures would not be those of real moves.")
    return page.evaluate("[...releases.values()]"), frames


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server, sync_playwright() as playwright:
        browser, bot = launch_chromium(playwright), Bot(server.url)
        game = bot.start(suits=2, seed="benchmark")
        english, hindi = (first_load(phone(browser, bot, locale), game) for locale in ("en", "hi"))
        casual = first_load(phone(browser, bot, "hi"), None)
        suit_page = first_load(phone(browser, bot, "hi"), None, "/hi/play/1-suit/")
        page = phone(browser, bot)
        paints, frames = play(page, game, server.winning_line(game["deal"]["id"]))
        handling = page.evaluate("handling")
        browser.close()

    rows = [
        ("First load, English", f"{english:.0f} kB", "at most 100 kB"),
        ("First load, Hindi, font aside", f"{hindi:.0f} kB", "at most 100 kB"),
        ("First load of the casual table, Hindi, font aside", f"{casual:.0f} kB", "at most 100 kB"),
        ("First load of the one-suit page, Hindi, font aside", f"{suit_page:.1f} kB", "at most 100 kB"),
        ("Pointer to painted move, median", f"{percentile(paints, 0.5):.0f} ms", ""),
        ("Pointer to painted move, 95th percentile", f"{percentile(paints, 0.95):.0f} ms", "at most 50 ms"),
        ("Of which the page's own script, median", f"{percentile(handling, 0.5):.0f} ms", ""),
        ("Frames a second while dragging", f"{1000 * len(frames) / sum(frames):.1f}", "60"),
    ]
    print_table(["Figure", "Measured", "Target"], rows)


if __name__ == "__main__":
    main()
