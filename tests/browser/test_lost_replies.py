"""Forms and buttons on a bad network."""

from urllib.parse import parse_qs

import pytest
from playwright.sync_api import expect

from tests.browser.checks import become, bot_for
from tests.server import Bot

UNREACHABLE = "The site can’t be reached."


def lose_replies(page, path, count):
    """The first `count` POSTs reach the server, and nothing comes back. Gives every POST, as it is made."""
    posts = []

    def intercept(route):
        if route.request.method != "POST":
            return route.fallback()
        posts.append(route.request)
        if len(posts) > count:
            return route.fallback()
        held = page.context.cookies()
        route.fetch(max_redirects=0)
        page.context.clear_cookies()
        page.context.add_cookies(held)
        return route.abort()

    page.route(f"**{path}", intercept)
    return posts


def keys_of(posts):
    return [each.headers["idempotency-key"] for each in posts]


def test_a_script_sends_a_post_again_with_its_key_and_the_next_has_another(page, server):
    posts = lose_replies(page, "/api/challenges", 1)
    codes = []
    for _ in range(2):
        page.goto("/challenges/new/")
        page.get_by_role("button", name="Get the link").click()
        page.wait_for_url("**/c/*/")
        codes.append(page.url.split("/")[-2])
    lost, again, later = keys_of(posts)
    assert lost == again != later
    listed = bot_for(page, server).get("/friends/").text
    assert sorted(set(codes)) == sorted({part.split("/")[0] for part in listed.split('href="/c/')[1:]})


def test_a_person_who_reloads_and_tries_again_sends_the_same_key(page):
    # A device that knows it is offline does not try again by itself.
    page.add_init_script("Object.defineProperty(navigator, 'onLine', { value: false })")
    posts = lose_replies(page, "/api/challenges", 1)
    page.goto("/challenges/new/")
    page.get_by_role("button", name="Get the link").click()
    expect(page.locator("#refusal")).to_contain_text(UNREACHABLE)
    page.reload()
    with page.expect_response("**/api/challenges") as reply:
        page.get_by_role("button", name="Get the link").click()
    assert (len(set(keys_of(posts))), reply.value.headers["idempotent-replayed"]) == (1, "true")


def test_a_plain_form_that_is_sent_again_registers_once_and_signs_in(page):
    posts = lose_replies(page, "/accounts/register/", 1)
    page.goto("/accounts/register/")

    def register():
        page.get_by_label("Your name").fill("Twice Sent")
        for field in page.locator("[type=password]").all():
            field.fill("eight legs, eight runs")
        page.get_by_role("button", name="Create my account").click()

    with page.expect_event("load"):
        register()
    assert page.url.startswith("chrome-error:")
    page.goto("/accounts/register/")
    register()
    expect(page.get_by_text("Your account is ready.")).to_be_visible()
    first, second = (parse_qs(each.post_data)["idempotency_key"] for each in posts)
    assert first == second
    assert "spiderhub_form_key" not in page.evaluate("document.cookie")


def open_without_modules(page, path):
    """Gives what lets them load."""
    held = []
    page.route("**/js/shared/api.js", lambda route: held.append(route), times=1)
    with page.expect_request("**/js/shared/api.js"):
        page.goto(path, wait_until="commit")
    page.locator("footer").wait_for()
    return lambda: held[0].fallback()


@pytest.mark.parametrize("path", ["/clubs/new/", "/seeds/"])
def test_a_form_that_is_sent_before_its_script_has_loaded_waits_for_it(page, path):
    load = open_without_modules(page, path)
    for field in page.locator("main input[required]").all():
        field.fill("at the table")
    page.keyboard.press("Enter")
    expect(page.locator("main [aria-busy]")).to_have_count(1)
    with page.expect_response(lambda reply: reply.request.method == "POST") as reply:
        load()
    assert (reply.value.status, "at the table" in reply.value.request.post_data) == (200, True)


@pytest.mark.parametrize(
    ("path", "control", "dialog"),
    [
        ("/", "#with-friends", "#friends-sheet"),
        ("{url}", "[data-share]", "#ask-name"),
        ("{url}", "[data-link] summary", "#ask-name"),
    ],
)
def test_a_button_that_is_pressed_before_its_script_has_loaded_waits_for_it(page, server, path, control, dialog):
    bot = Bot(server.url)
    made = bot.post("/api/challenges", {"suits": 1}).json()
    become(page, bot)
    load = open_without_modules(page, path.format(**made))
    page.locator(control).click()
    expect(page.locator(control)).to_have_attribute("aria-busy", "true")
    load()
    expect(page.locator(dialog)).to_be_visible()


def test_a_refresh_keeps_a_refusal_and_the_typing_even_if_the_form_is_drawn_anew(page):
    page.goto("/challenges/new/")
    page.get_by_label("A race").check()
    page.get_by_role("button", name="Get the link").click()
    page.wait_for_url("**/c/*/")
    name, error = page.locator(".rename [name=username]"), page.locator("#rename-error")
    name.evaluate("field => { field.closest('details').open = true }")
    name.fill("<?>")
    page.keyboard.press("Enter")
    expect(error).not_to_be_empty()
    refusal = error.text_content()
    for change in ("", "document.querySelector('.rename').closest('details').id = 'outdated'"):
        page.evaluate(
            f"async () => {{ {change}; await (await import(document.getElementById('live').src)).refresh() }}"
        )
        assert (error.text_content(), name.input_value(), page.locator("#outdated").count()) == (refusal, "<?>", 0)
        expect(name).to_be_focused()


def test_switching_the_language_offline_says_so_and_works_afterwards(page):
    page.goto("/seeds/")
    page.context.set_offline(True)
    page.get_by_role("button", name="हिन्दी").click()
    expect(page.locator(".toast")).to_contain_text(UNREACHABLE)
    page.context.set_offline(False)
    page.get_by_role("button", name="हिन्दी").press("Enter")
    expect(page.locator("html")).to_have_attribute("lang", "hi")
