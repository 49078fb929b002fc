"""Uses the second release's pages in Chromium, and prints what its scripts stored.

`second_story` runs it with that release on the path, so the `tests` imported here are the release's, and fit its pages.
"""

import json
import sys

from playwright.sync_api import expect, sync_playwright

from tests.browser.casual_driver import Casual
from tests.browser.checks import DESKTOP, become, launch_chromium
from tests.browser.table_driver import Table, Wire
from tests.server import Bot, Server

MOMENT = "2026-03-02T10:30:00+00:00"


def new_page(browser, url):
    """Finished games cannot be sent from it, and it stocks only the few deals that the site has."""
    context = browser.new_context(base_url=url, service_workers="block", reduced_motion="reduce", **DESKTOP)
    context.clock.install(time=MOMENT)
    context.route("**/api/casual/games", lambda route: route.abort())
    few = f"{url}/api/casual/deals?suits=1&count=4"
    context.route("**/api/casual/deals?*", lambda route: route.abort())
    context.route("**/api/casual/deals?suits=1*", lambda route: route.continue_(url=few))
    return context.new_page()


def phone(page, given, server):
    """A guest with settings, a win and a loss that wait, a casual game in progress and unsent moves in the daily."""
    become(page, Bot(given["url"], given["cookies"]))
    page.goto("/seeds/")
    page.locator("[data-theme-switch]").first.dispatch_event("click")
    page.locator("[name=suits][value='2']").dispatch_event("click")

    table = Casual(page).open()
    table.play(server.winning_line(table.stored("game")["deal"]["id"]))
    table.next_game()
    table.lose()
    table.next_game()
    line = server.winning_line(table.stored("game")["deal"]["id"])
    table.play([["deal"], ["undo"], *line[:20]])
    casual = {"shown": table.shown(), "score": page.locator("#score").inner_text(), "rest_of_line": line[20:]}
    assert len(table.waiting()) == 2

    wire = Wire(page)
    daily = Table(page).open(given["game"])
    table.press_button("[data-opens=menu]")
    expect(page.locator("#menu")).to_be_visible()
    table.press_button("#menu summary")
    for setting in ("fourColours", "greenFelt", "leftHanded"):
        page.locator(f"[name={setting}]").press("Space")
        assert json.loads(storage(page)["spiderhub.table"])[setting]
    page.keyboard.press("Escape")
    page.clock.run_for(1000)
    wire.cut()
    unsent = [given["game"]["rest_of_line"][0], ["undo"], ["deal"]]
    for action in unsent:
        daily.act(action)
    expect(page.locator("#offline").get_by_text("kept on this device")).to_be_visible()
    [kept] = [json.loads(text) for key, text in storage(page).items() if key.startswith("spiderhub.unsent.")]
    assert kept["actions"] == unsent
    return {"storage": storage(page), "casual": casual, "unsent": unsent}


def shared_computer(page, given):
    """An account logged out while its finished game waited."""
    page.goto("/accounts/login/")
    for field, text in zip(("username", "password"), given["account"], strict=True):
        page.locator(f"[name={field}]").fill(text)
    with page.expect_navigation():
        page.keyboard.press("Enter")
    table = Casual(page).open()
    table.lose()
    page.goto("/accounts/", wait_until="networkidle")
    with page.expect_navigation():
        page.locator("[data-logs-out]").press("Enter")
    [waiting] = table.waiting()
    assert json.loads(storage(page)[waiting])["owner"] == given["account"][0]
    return {"storage": storage(page)}


def storage(page):
    return page.evaluate("({ ...localStorage })")


def main(given):
    expect.set_options(timeout=60_000)
    server = Server(given["data"], **({"DATABASE_URL": given["database"]} if given["database"] else {}))
    with sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        stored = {
            "phone": phone(new_page(browser, given["url"]), given, server),
            "shared computer": shared_computer(new_page(browser, given["url"]), given),
        }
    print(json.dumps(stored))


if __name__ == "__main__":
    main(json.loads(sys.argv[1]))
