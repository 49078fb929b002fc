"""Turning reminders on, and the service worker's part. Chromium's own push service is never asked."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.checks import PHONE, axe_findings, become, scrolls_sideways, watch_for_faults
from tests.outside import program
from tests.push_service import Device, PushService
from tests.server import Bot, Server, eventually
from tests.zones import midday_zone

# It stands in for the browser's own subscribing, which would call Google.
SUBSCRIBING = """
const made = { toJSON: () => (%s), unsubscribe: async () => localStorage.removeItem("subscribed with") };
PushManager.prototype.subscribe = async (options) => {
  localStorage.setItem("subscribed with", options.applicationServerKey);
  return made;
};
PushManager.prototype.getSubscription = async () => (localStorage.getItem("subscribed with") ? made : null);
const ask = Notification.requestPermission;
Notification.requestPermission = () => ((window.asked = true), ask.call(Notification));
"""
# A browser opens a window only for a real tap, which no protocol can make.
TAP = """async () => {
  const [notification] = await registration.getNotifications();
  return new Promise((resolve) => {
    clients.openWindow = resolve;
    dispatchEvent(new NotificationEvent("notificationclick", { notification }));
  });
}"""


@pytest.fixture(scope="module")
def service():
    with PushService() as running:
        yield running


@pytest.fixture(scope="module")
def server(tmp_path_factory, service):
    with Server(tmp_path_factory.mktemp("data"), SPIDERHUB_PUSH_ORIGINS=service.origin) as running:
        yield running


@pytest.fixture(scope="module")
def whole_chromium(browser):
    """The headless shell has no notifications. This one can find no host but loopback."""
    path = program("chromium", "chromium-browser", "google-chrome", install="Chromium")
    isolated = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server"]
    chromium = browser.browser_type.launch(executable_path=path, args=["--disable-gpu", *isolated])
    yield chromium
    chromium.close()


@pytest.fixture
def device(service):
    return Device(service)


@pytest.fixture
def friend(server):
    (bot := Bot(server.url)).submit("/friends/begin/", {})
    return bot


@pytest.fixture
def page(whole_chromium, server, device, friend):
    """Of a player who has a friend."""
    context, faults = whole_chromium.new_context(base_url=server.url, timezone_id=midday_zone(), **PHONE), []
    watch_for_faults(context, faults.append)
    context.route("**/api/casual/deals?*", lambda route: route.fulfill(json={"deals": []}))
    context.add_init_script(SUBSCRIBING % json.dumps(device.subscription))
    page = context.new_page()
    page.bot = Bot(server.url)
    page.bot.submit(re.search(r"/friends/add/\w+/", friend.get("/friends/").text)[0], {})
    become(page, page.bot)
    yield page
    context.close()
    assert faults == []


def test_a_tap_on_the_offer_subscribes_and_a_challenge_is_shown_and_opens_its_page(page, server, device, friend):
    page.context.grant_permissions(["notifications"])
    protocol, registrations = page.context.new_cdp_session(page), []
    protocol.on("ServiceWorker.workerRegistrationUpdated", lambda event: registrations.extend(event["registrations"]))
    protocol.send("ServiceWorker.enable")
    page.goto("/friends/")
    expect(page.locator("#reminders")).to_contain_text("at most three times a day")
    expect(page.get_by_role("button", name="Remind me")).to_be_visible()
    assert (page.evaluate("window.asked"), axe_findings(page), scrolls_sideways(page)) == (None, [], False)
    page.get_by_role("button", name="Remind me").tap()
    page.get_by_role("link", name="Choose which you get").tap()
    expect(page.get_by_role("button", name="Turn them off")).to_be_visible()
    assert page.evaluate("localStorage.getItem('subscribed with')") == friend.get("/api/push/key").json()["key"]
    assert (axe_findings(page), scrolls_sideways(page)) == ([], False)

    body = {"suits": 1, "friend": page.bot.get("/api/me").json()["player"]["name"]}
    code = eventually(lambda: friend.post("/api/challenges", body).json().get("url")).split("/")[-2]
    [request] = eventually(lambda: device.requests)
    delivery = {"registrationId": registrations[0]["registrationId"], "data": device.decrypt(request.body).decode()}
    protocol.send("ServiceWorker.deliverPushMessage", {"origin": server.url, **delivery})
    [worker] = page.context.service_workers
    titles = "async () => (await registration.getNotifications()).map(({ title }) => title)"
    name = friend.get("/api/me").json()["player"]["name"]
    assert eventually(lambda: worker.evaluate(titles)) == [f"{name} has challenged you"]
    assert worker.evaluate(TAP) == f"{server.url}/c/{code}/"
    eventually(lambda: worker.evaluate(titles) == [])

    page.get_by_role("button", name="Turn them off").tap()
    expect(page.get_by_role("button", name="Remind me")).to_be_visible()


def test_a_denial_is_explained(page):
    page.goto("/friends/")
    expect(page.get_by_role("button", name="Remind me")).to_be_visible()
    # Granting no permission denies them all.
    page.context.grant_permissions([])
    page.get_by_role("button", name="Remind me").tap()
    expect(page.get_by_text("Your browser blocks notifications")).to_be_visible()
    assert page.evaluate("localStorage.getItem('subscribed with')") is None


def offer_is_shown(page):
    """Once its script has run: importing a module again waits for the first time."""
    page.evaluate("import(document.querySelector('[src$=\"reminders/offer.js\"]').src).then(() => {})")
    return page.locator("#reminders").is_visible()


def test_an_offer_that_is_turned_down_stays_away(page):
    page.goto("/friends/")
    assert offer_is_shown(page)
    page.get_by_role("button", name="No thanks").tap()
    page.reload()
    assert not offer_is_shown(page)


def test_a_tournament_makes_the_offer_once_one_has_joined(page, friend):
    terms = {"title": "Cup", "suits": 1, "rounds": 2, "minutes": 10}
    page.goto(f"/t/{friend.post('/api/tournaments', terms).json()['code']}/")
    assert not offer_is_shown(page)
    page.locator("#join [name=name]").fill("Asha")
    page.get_by_role("button", name="Join").tap()
    expect(page.get_by_role("button", name="Remind me")).to_be_visible()


def test_a_browser_with_no_push_gets_no_offer(page):
    page.context.add_init_script("addEventListener('readystatechange', () => delete window.PushManager, true)")
    page.goto("/friends/")
    assert not offer_is_shown(page)
    page.goto("/accounts/reminders/")
    expect(page.get_by_text("This browser cannot show reminders")).to_be_visible()
