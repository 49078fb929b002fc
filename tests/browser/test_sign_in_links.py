"""One player in several browsers."""

import secrets

from playwright.sync_api import expect

from tests.browser.checks import PHONE, axe_findings, become, scrolls_sideways
from tests.server import Bot

CHAT_APP = "Mozilla/5.0 (Linux; Android 13; wv) AppleWebKit/537.36 Version/4.0 Chrome/120.0.0.0 Mobile Safari/537.36"
IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_0 like Mac OS X) AppleWebKit/605.1.15 Version/17.0 Safari/604.1"


def name_of(page):
    return page.request.get("/api/me").json()["player"]["name"]


def guest_in(page, server):
    bot = Bot(server.url)
    bot.start(suits=1, daily="today")
    become(page, bot)
    page.goto("/")
    return page


def test_a_guest_leaves_a_chat_app_by_a_link_that_no_request_repeats(visitor, server):
    chat, usual = guest_in(visitor(user_agent=CHAT_APP, **PHONE), server), guest_in(visitor(**PHONE), server)
    expect(usual.locator("[data-link-offer]")).to_be_hidden()
    chat.get_by_role("link", name="Take them to your usual browser").click()
    chat.get_by_role("button", name="Make a sign-in link").click()
    expect(chat.locator(".qr svg")).to_be_visible()
    assert (axe_findings(chat), scrolls_sideways(chat)) == ([], False)

    link, requests = chat.get_by_label("Sign-in link").input_value(), []
    usual.on("request", lambda request: requests.append(request))
    usual.goto(link)
    assert (axe_findings(usual), scrolls_sideways(usual)) == ([], False)
    usual.get_by_role("button", name="Merge and go on").click()
    expect(usual.get_by_text(f"You are now playing as {name_of(chat)}.")).to_be_visible()
    referrers = {request.headers.get("referer") for request in requests}
    assert f"{server.url}/" in referrers
    assert link not in referrers


def test_the_home_screen_app_takes_a_typed_code(visitor, server):
    safari, app = guest_in(visitor(user_agent=IPHONE, **PHONE), server), visitor(user_agent=IPHONE, **PHONE)
    assert axe_findings(safari) == []
    safari.get_by_role("link", name="Take your games along").click()
    safari.get_by_role("button", name="Make a sign-in link").click()
    app.add_init_script("navigator.standalone = true")
    app.goto("/")
    app.get_by_role("link", name="Bring your games here").click()
    app.get_by_label("Link or code").fill(safari.locator(".sign-in-code").inner_text())
    app.get_by_role("button", name="Continue").click()
    app.get_by_role("button", name="Yes, that is me").click()
    expect(app.get_by_text(f"You are now playing as {name_of(safari)}.")).to_be_visible()


def test_an_offer_stays_dismissed(visitor):
    chat = visitor(user_agent=CHAT_APP, **PHONE)
    chat.goto("/")
    chat.get_by_role("button", name="Dismiss").click()
    chat.reload()
    expect(chat.locator("[data-link-offer]")).to_be_hidden()


def test_a_guest_is_known_after_another_site_replaces_their_session_cookie(page, server):
    name = name_of(guest_in(page, server))
    page.context.add_cookies([{"name": "sessionid", "value": secrets.token_hex(16), "url": server.url}])
    assert name_of(page) == name
