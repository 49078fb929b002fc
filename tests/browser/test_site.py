import re

from playwright.sync_api import expect

from tests.browser.checks import axe_findings
from tests.browser.looks import faults_in_looks
from tests.server import Server, eventually

QUIET_PAGE = "/guide/history/"
KEPT_LANGUAGE = "caches.match('/offline/', {ignoreVary: true}).then((page) => page?.headers.get('Content-Language'))"
WORKERS = """navigator.serviceWorker.getRegistrations().then((all) =>
  all.flatMap((each) => [each.installing, each.waiting, each.active]).filter(Boolean)
    .map((worker) => [worker.scriptURL.replace(location.origin, ''), worker.state]))"""
THE_WORKER = [["/service-worker.js", "activated"]]
NOTE_FIRST_THEME = """
new MutationObserver(() => {
  if (document.body) window.firstTheme ??= document.documentElement.dataset.theme ?? "none";
}).observe(document, { childList: true, subtree: true });
"""


def test_an_error_page_is_accessible_and_fits_a_small_phone(page):
    assert faults_in_looks(page, "/nowhere/") == []


def test_the_theme_follows_the_system_until_it_is_switched_and_never_flashes(visitor):
    page = visitor(color_scheme="dark")
    page.add_init_script(NOTE_FIRST_THEME)
    page.goto(QUIET_PAGE)
    assert page.evaluate("firstTheme") == "dark"
    page.get_by_role("button", name="Switch to the light theme").click()
    page.reload()
    assert page.evaluate("firstTheme") == "light"
    page.get_by_role("button", name="Switch to the dark theme").click()
    page.emulate_media(color_scheme="light")
    expect(page.locator("html")).to_have_attribute("data-theme", "light")


def test_hindi_brings_our_own_font_and_strings_and_english_loads_neither(page, server):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(QUIET_PAGE)
    assert loaded_fonts(page) == ["Language names"]
    assert not [url for url in asked if "devanagari" in url or "/catalogs/" in url]

    page.get_by_role("button", name="हिन्दी").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("इतिहास")
    page.wait_for_load_state()
    assert loaded_fonts(page).count("Devanagari") == 2
    assert site_module(page, "i18n", "module.gettext('Copied')") == "कॉपी हो गया"
    moves = "[0, 1, 2].map((n) => module.ngettext('%(count)s move', '%(count)s moves', n))"
    none, one, two = site_module(page, "i18n", moves)
    assert none == two != one
    assert "move" not in one + two
    assert all(url.startswith(server.url) for url in asked)


def loaded_fonts(page):
    fonts = page.evaluate("document.fonts.ready.then((all) => [...all].map((font) => [font.family, font.status]))")
    return [family.strip('"') for family, status in fonts if status == "loaded"]


def test_the_language_switch_needs_no_font_from_the_system(page):
    page.goto(QUIET_PAGE)
    loaded_fonts(page)
    tools = page.context.new_cdp_session(page)
    root = tools.send("DOM.getDocument")["root"]["nodeId"]
    tools.send("CSS.enable")
    button = tools.send("DOM.querySelector", {"nodeId": root, "selector": "button[lang=hi]"})
    assert [font["isCustomFont"] for font in tools.send("CSS.getPlatformFontsForNode", button)["fonts"]] == [True]


def site_module(page, name, expression):
    address = page.locator("script[src$='/shell.js']").get_attribute("src").replace("site/shell", f"shared/{name}")
    return page.evaluate(f"import('{address}').then((module) => {expression})")


def test_a_call_is_made_again_while_its_deal_is_being_prepared(page):
    replies = [{"status": 503, "json": {"code": "preparing"}}, {"json": {"url": "/games/x/"}}]
    page.route("**/api/games", lambda route: route.fulfill(**replies.pop(0)))
    page.goto(QUIET_PAGE)
    assert site_module(page, "api", "module.post('/api/games', {suits: 4})") == {"url": "/games/x/"}


def test_a_game_that_cannot_be_started_says_why_and_can_be_tried_again(page):
    page.goto("/s/abcdefghjkmn/")  # a dead link's page offers the daily, and never refreshes itself
    page.context.set_offline(True)
    page.get_by_role("button", name="Play today’s daily").click()
    expect(page.get_by_role("status")).to_contain_text("can’t be reached")
    page.context.set_offline(False)
    page.get_by_role("button", name="Play today’s daily").click()
    expect(page).to_have_url(re.compile("/games/"))


def test_sharing_copies_where_there_is_no_share_sheet(visitor, server):
    page = visitor(permissions=["clipboard-read", "clipboard-write"])
    page.add_init_script("delete Navigator.prototype.share")
    page.goto(QUIET_PAGE)
    assert site_module(page, "share", "module.share({text: 'Beat me', url: '/c/x/'})") == "copied"
    assert page.evaluate("navigator.clipboard.readText()") == f"Beat me\n{server.url}/c/x/"
    expect(page.get_by_role("status")).to_have_text("Copied")


def test_the_offline_page_stands_in_for_the_server_and_then_carries_on(visitor, tmp_path):
    with Server(tmp_path) as server:
        page = visitor(base_url=server.url, service_workers="allow", locale="hi")
        page.goto(QUIET_PAGE)
        eventually(lambda: page.evaluate(KEPT_LANGUAGE) == "hi")
        page.evaluate("navigator.serviceWorker.ready.then(() => {})")
        manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
        assert (manifest["errors"], manifest["manifest"]["display"]) == ([], "kStandalone")

        server.stop(kill=True)
        page.goto("/guide/strategy/")
        expect(page.get_by_role("heading", level=1)).to_have_text("आप ऑफ़लाइन हैं")
        expect(page.locator(".notice")).to_have_css("text-align", "center")
        assert axe_findings(page) == []

        server.start()
        page.evaluate("dispatchEvent(new Event('online'))")
        expect(page.get_by_role("heading", level=1)).to_contain_text("रणनीति")


def test_a_change_of_language_keeps_the_worker_and_changes_its_offline_page(visitor):
    page = visitor(service_workers="allow")
    page.goto(QUIET_PAGE)
    eventually(lambda: page.evaluate(WORKERS) == THE_WORKER)
    assert page.evaluate(KEPT_LANGUAGE) == "en"
    page.get_by_role("button", name="हिन्दी").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("इतिहास")
    eventually(lambda: page.evaluate(KEPT_LANGUAGE) == "hi")
    assert page.evaluate(WORKERS) == THE_WORKER


def test_a_worker_registered_at_another_address_hands_over(visitor):
    page = visitor(service_workers="allow")
    page.goto("/robots.txt")
    page.evaluate("caches.open('offline-of-an-earlier-release').then(() => {})")
    page.evaluate("navigator.serviceWorker.register('/service-worker.js?earlier').then(() => {})")
    eventually(lambda: page.evaluate(WORKERS) == [["/service-worker.js?earlier", "activated"]])
    page.goto(QUIET_PAGE)
    eventually(lambda: page.evaluate(WORKERS) == THE_WORKER)
    assert len(page.evaluate("caches.keys()")) == 1
    assert page.evaluate(KEPT_LANGUAGE) == "en"
