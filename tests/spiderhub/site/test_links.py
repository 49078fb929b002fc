"""Links as people share, paste and mistype them."""

from urllib.parse import quote
from urllib.robotparser import RobotFileParser

import pytest
from django.contrib.auth.tokens import default_token_generator
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from spiderhub.accounts.models import Player
from tests.spiderhub.pages import HINDI, Page
from tests.spiderhub.people import refusal, win

TAILS = [".", ")", "।", ",", "!", '"', "”", "'", " ", ").", "...", ">", "*", "\u200b", "\n", " 🎉"]


@pytest.fixture
def shared(asha):
    """The paths that a player sends to others."""
    game = win(asha.start())
    code = asha.challenge()["code"]
    return [f"/deals/{game['deal']['id']}/", f"/c/{code}/", f"/hi/c/{code}/"]


def arrival(client, address):
    response = client.get(address, follow=True)
    return response.status_code, response.wsgi_request.get_full_path()


def test_a_link_with_the_end_of_a_sentence_on_it_reaches_its_page(client, shared):
    for path in [*shared, "/", "/hi/guide/strategy/", "/boards/?suits=2", "/boards/?period=all"]:
        for link in {path, path.rstrip("/") or "/"}:
            for tail in TAILS:
                assert arrival(client, link + quote(tail)) == (200, path), link + tail


def test_a_link_in_capitals_reaches_its_page(client, shared):
    for path in [*shared, "/hi/guide/"]:
        assert arrival(client, f"{path.upper()})") == (200, path)
    assert arrival(client, "/Boards?period=MONTH") == (200, "/boards/?period=month")


def test_a_token_keeps_its_capitals(client, db):
    player = Player.objects.create_user("Asha", password="a long password")
    who = urlsafe_base64_encode(str(player.pk).encode())
    link = reverse("players:reset_confirm", args=[who, default_token_generator.make_token(player)])
    assert who != who.lower()
    assert Page(client.get(f"{link}).", follow=True)).find("input", type="password")


@pytest.mark.parametrize(
    "address",
    [
        "/nowhere/.",
        "/c/NOTHING)",
        "/hi/nowhere",
        "/%2Felsewhere.example/.",
        "/hi//elsewhere.example/",
        "/" + "." * 9000,
    ],
    ids=lambda address: address[:30],
)
def test_a_wrong_link_ends_at_the_page_that_says_so(client, db, address):
    response = client.get(address, follow=True)
    assert response.status_code == 404
    assert not [url for url, _ in response.redirect_chain if "elsewhere" in url]


def test_the_api_guesses_nothing(asha):
    assert refusal(asha.get("/api/me.")) == (404, "not_found")
    reply = asha.get("/api/leaderboards/week/1?from=1.")
    assert refusal(reply) == (400, "malformed")
    assert "`$.from`" in reply.json()["message"]


def test_a_wrong_choice_in_an_address_gets_plain_words_and_a_way_on(client, shared):
    deal = shared[0]
    for address in ("/boards/?suits=3", "/boards/?period=year", "/boards/?from=0", f"{deal}?friends=perhaps"):
        response = client.get(address, headers=HINDI)
        page = Page(response)
        assert (response.status_code, page.english_words) == (400, set())
        assert page.find("a", href=address.partition("?")[0], **{"class": "button primary"})
    assert "This address has a mistake in it" in Page(client.get("/boards/?suits=3")).text


def test_a_chat_app_may_fetch_a_shared_link_and_finds_a_preview(client, settings, shared):
    settings.PUBLIC_URL = "https://spider.example.org"
    robots = RobotFileParser()
    robots.parse(client.get("/robots.txt").text.splitlines())
    for path in ("/accounts/", "/hi/accounts/", "/en/games/abc/"):
        assert not robots.can_fetch("WhatsApp", path)
    for path in [*shared, "/", "/boards/?suits=2", "/hi/guide/"]:
        assert robots.can_fetch("WhatsApp", path)
        page = Page(client.get(path))
        assert [tag["content"] for tag in page.find("meta", property="og:url")] == [settings.PUBLIC_URL + path]
        assert page.find("meta", property="og:image")[0]["content"].startswith(settings.PUBLIC_URL)
        assert bool(page.find("meta", name="robots", content="noindex")) == (path in shared)
