"""Addresses in each language: what a crawler reads at them, and which language a visitor gets."""

import re
from xml.etree import ElementTree

import pytest
from django.test import Client
from django.urls import reverse

from spiderhub.clubs.models import Club
from spiderhub.site.sitemaps import INDEXED_PAGES
from tests.spiderhub.accounts.helpers import guest
from tests.spiderhub.pages import HINDI, Page
from tests.spiderhub.people import give_up, refusal
from tests.spiderhub.tournaments import helpers as tournaments

pytestmark = pytest.mark.django_db
SITE = "https://spider.example.org:8443"
ENGLISH = {"Accept-Language": "en"}
DEVANAGARI = re.compile("[ऀ-ॿ]")


def language_of(response):
    assert response.status_code == 200
    assert Page(response).find("html")[0]["lang"] == response["Content-Language"]
    return response["Content-Language"]


def chose(language):
    visitor = Client()
    visitor.post("/language/", {"language": language})
    return visitor


def heading_of(page):
    return page.find("meta", property="og:title")[0]["content"], page.find("meta", name="description")[0]["content"]


@pytest.mark.parametrize("route", INDEXED_PAGES)
def test_a_crawler_reads_each_indexed_page_in_the_language_of_its_address(settings, route):
    settings.PUBLIC_URL, plain = SITE, reverse(route)
    alternates = {"en": f"{SITE}/en{plain}", "hi": f"{SITE}/hi{plain}", "x-default": SITE + plain}
    for path, asked, language in [
        (f"/en{plain}", HINDI, "en"),
        (f"/hi{plain}", ENGLISH, "hi"),
        (plain, ENGLISH, "en"),
        (plain, HINDI, "hi"),
    ]:
        page = Page(response := Client().get(path, headers=asked))
        assert language_of(response) == language
        assert {"Cookie", "Accept-Language"} <= set(response["Vary"].split(", "))
        assert [link["href"] for link in page.find("link", rel="canonical")] == [SITE + path]
        assert {link["hreflang"]: link["href"] for link in page.find("link", rel="alternate")} == alternates
        assert page.find("meta", name="robots") == []
        if language == "hi":
            assert all(map(DEVANAGARI.search, heading_of(page)))
            # The tutorial's steps are JSON, with English keys.
            response.content = re.sub('<script id="config".*?</script>', "", response.text)
            assert Page(response).english_words == set()


def test_the_sitemap_has_every_page_in_each_language_and_no_two_read_alike(settings):
    settings.PUBLIC_URL = SITE
    assert f"Sitemap: {SITE}/sitemap.xml" in Client().get("/robots.txt").text
    entries = ElementTree.fromstring(Client().get("/sitemap.xml", headers=HINDI).content)
    listed = {url.findtext("{*}loc"): [link.get("href") for link in url.findall("{*}link")] for url in entries}
    assert listed == {
        f"{SITE}/{language}{plain}": [f"{SITE}/en{plain}", f"{SITE}/hi{plain}", SITE + plain]
        for plain in map(reverse, INDEXED_PAGES)
        for language in ("en", "hi")
    }
    titles, descriptions = zip(*(heading_of(Page(Client().get(url.removeprefix(SITE)))) for url in listed), strict=True)
    assert len(set(titles)) == len(set(descriptions)) == len(listed)


def test_with_no_public_address_the_sitemap_names_the_host_that_was_asked(client):
    assert "<loc>http://testserver/hi/</loc>" in client.get("/sitemap.xml").text


def test_a_crawler_that_follows_links_stays_in_its_language():
    for prefix in ("/hi", "/en", ""):
        links = Page(Client().get(f"{prefix}/", headers=HINDI)).links
        assert {prefix + path for path in ("/", "/boards/", "/guide/", "/learn/", "/play/2-suits/")} <= set(links)


@pytest.mark.parametrize("link", ["/hi/guide/", "/hi/", "/hi", "/hi/boards/?suits=2", "/hi/calendar", "/hi/seeds/"])
def test_a_link_in_one_language_keeps_the_visitor_in_it_until_they_choose(link):
    visitor = Client(headers=ENGLISH)
    assert language_of(visitor.get(link, follow=True)) == "hi"
    assert language_of(visitor.get("/")) == "hi"
    assert DEVANAGARI.search(visitor.get("/api/games/nothing").json()["message"])
    visitor.post("/language/", {"language": "en"})
    assert language_of(visitor.get("/")) == "en"


def test_a_public_page_is_in_the_language_of_its_address_and_leaves_a_choice_alone():
    visitor = chose("en")
    assert [language_of(visitor.get(path)) for path in ("/hi/", "/")] == ["hi", "en"]


def test_a_visitor_who_has_not_chosen_follows_the_last_public_address(client):
    assert [language_of(client.get(path)) for path in ("/hi/", "/", "/en/", "/")] == ["hi", "hi", "en", "en"]


@pytest.fixture
def sent(person):
    """The path in each kind of link that a player who reads Hindi is given to send."""
    sender = guest(person(), "आशा")
    sender.post("/friends/begin/")
    game = give_up(sender.start())
    club = Club.objects.get(pk=sender.do("/api/clubs", name="बुनकर", suits=1)["id"])
    pages = [
        sender.challenge()["url"],
        club.get_absolute_url(),
        tournaments.hold(sender, name="आशा")["url"],
        "/friends/",
    ]
    sender.cookies["django_language"] = "hi"
    links = [re.search('data-link="(.*?)"', sender.get(page).text)[1] for page in pages]
    texts = [sender.do(f"/api/games/{game['id']}/share")["text"], sender.fetch(f"/api/games/{game['id']}")["share"]]
    return [link.removeprefix("http://testserver") for link in (*links, *(text.split()[-1] for text in texts))]


def test_a_shared_link_opens_in_its_senders_language_and_is_kept_from_search_engines(sent):
    assert [path.split("/")[1:3] for path in sent] == [
        ["hi", kind] for kind in ("c", "clubs", "t", "friends", "s", "deals")
    ]
    for path in sent:
        visitor = Client(headers=ENGLISH)
        page = Page(response := visitor.get(path))
        assert (language_of(response), language_of(visitor.get("/"))) == ("hi", "hi")
        assert DEVANAGARI.search(heading_of(page)[1])
        assert page.find("meta", name="robots", content="noindex")
        assert page.find("link", rel="canonical") == []


def test_a_visitor_who_has_chosen_a_language_reads_a_shared_link_in_it(sent):
    visitor = chose("en")
    for path in sent:
        assert (language_of(visitor.get(path)), language_of(visitor.get("/"))) == ("en", "en")


def test_a_friends_link_does_not_replace_the_language_that_a_visitor_came_in(client, asha):
    paths = ("/hi/", f"/en{asha.challenge()['url']}", "/")
    assert [language_of(client.get(path)) for path in paths] == ["hi", "en", "hi"]


@pytest.mark.parametrize(
    ("here", "onward"),
    [
        ("/hi/boards/?suits=2", "/en/boards/?suits=2"),
        ("http://testserver/hi/learn/?next=/hi/#3", "http://testserver/en/learn/?next=/hi/#3"),
        ("/boards/", "/boards/"),
        ("/hi//elsewhere.example/", "/en//elsewhere.example/"),
        ("https://elsewhere.example/hi/", "/"),
    ],
)
def test_the_switch_leads_to_the_same_page_in_the_other_language(client, here, onward):
    assert client.post("/language/", {"language": "en", "next": here})["Location"] == onward


def test_a_form_on_a_page_in_one_language_answers_in_it():
    refused = chose("en").post("/hi/accounts/login/", {"username": "कोई", "password": "nothing"})
    assert Page(refused).english_words == set()


def test_what_a_browser_fetches_by_itself_changes_no_language(client):
    for path in ("/hi/offline/", "/hi/offline/play/", "/manifest.hi.json"):
        assert client.get(path)["Content-Language"] == "hi"
    assert language_of(client.get("/hi/boards/", headers={"X-Live-Refresh": "1"})) == "hi"
    assert language_of(client.get("/guide/")) == "en"


def test_only_pages_have_an_address_in_each_language(client):
    for path in ("/hi/api/me", "/hi/service-worker.js", "/hi/en/", "/ta/", "/hi/nowhere/"):
        assert client.get(path, follow=True).status_code == 404, path
    assert refusal(client.get("/api/hi/me")) == (404, "not_found")
    assert language_of(client.get("/")) == "en"


def test_the_admin_leads_to_its_plain_address_which_is_the_only_one_that_a_proxy_need_guard(client):
    assert client.get("/hi/admin/login/?next=/admin/")["Location"] == "/admin/login/?next=/admin/"
    assert language_of(client.get("/")) == "hi"
