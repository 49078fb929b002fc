import json
import re
import struct
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders
from django.template.loader import render_to_string
from django.utils import translation
from django.views.defaults import server_error

from spiderhub.accounts.models import Player
from spiderhub.site import catalogs
from spiderhub.site.templatetags.names import initial, shorten
from tests.spiderhub.pages import HINDI, Page


def static_file(settings, address):
    return Path(finders.find(address.removeprefix(settings.STATIC_URL)))


def test_the_browser_chooses_the_language_until_the_player_does(client, db):
    assert Page(client.get("/guide/", headers=HINDI)).find("html", lang="hi")
    assert client.post("/language/", {"language": "en", "next": "/guide/"}).url == "/guide/"
    assert Page(client.get("/guide/", headers=HINDI)).find("html", lang="en")


def test_the_language_switch_leads_to_no_other_site(client):
    assert client.post("/language/", {"language": "hi", "next": "//elsewhere.example/"}).url == "/"


def test_a_missing_page_explains_itself_in_hindi_and_offers_a_game(client):
    response = client.get("/nowhere/", headers=HINDI)
    page = Page(response)
    assert response.status_code == 404
    assert "इस जाले में कुछ नहीं मिला" in page.text
    assert page.english_words == set()
    assert "/play/" in page.links


def test_a_form_with_no_token_gets_a_designed_page(client):
    client.handler.enforce_csrf_checks = True
    response = client.post("/language/", {"language": "hi"})
    assert response.status_code == 403
    assert "That page was out of date" in Page(response).text


def test_the_page_for_a_crash_needs_no_database(rf):
    assert "We dropped the cards" in Page(server_error(rf.get("/"))).text


@pytest.mark.parametrize("name", ["400.html", "403.html", "403_csrf.html", "404.html", "500.html"])
def test_error_pages_are_drawn_with_no_request(name):
    with translation.override("hi"):
        assert re.search("<h1>[\u0900-\u097f]", render_to_string(name))


@pytest.mark.parametrize(
    ("most", "cut"), [(1, "…"), (2, "क्षि…"), (3, "क्षिति…"), (4, "क्षितिज…"), (5, "क्षितिज…"), (6, "क्षितिज शर्मा")]
)
def test_a_name_is_never_cut_inside_a_letter_cluster(most, cut):
    assert shorten("क्षितिज शर्मा", most) == cut


@pytest.mark.parametrize(("name", "letter"), [("क्षितिज", "क्षि"), ("प्रिया", "प्रि"), ("e\u0301mile", "E\u0301")])
def test_an_initial_is_a_whole_letter_cluster(name, letter):
    assert initial(name) == letter


def test_the_navigation_names_the_player(client, db):
    assert "/accounts/login/?next=/me/" in Page(client.get("/me/")).links
    client.force_login(Player.objects.create_user("क्षितिज"))
    page = Page(client.get("/guide/"))
    assert "क्षितिज" in page.text
    assert "/me/" in page.links


def test_javascript_strings_are_kept_for_ever_and_english_needs_none(client):
    address = catalogs.address("hi")
    assert Page(client.get("/guide/", headers=HINDI)).find("script", src=address)
    response = client.get(address)
    assert f'"Copied": {json.dumps("कॉपी हो गया")}' in response.text
    assert "Choose a Time" not in response.text, "the admin's strings are no use to a player"
    assert "immutable" in response["Cache-Control"]
    assert "Cookie" not in response.get("Vary", "")
    assert "/catalogs/" not in client.get("/guide/").text


def test_a_catalog_is_not_kept_under_another_releases_address(client):
    assert client.get("/catalogs/hi.0123456789.js")["Cache-Control"] == "no-store"
    assert client.get("/catalogs/xx.0123456789.js").status_code == 404


def test_the_manifest_is_translated_and_its_icons_are_the_size_it_says(client, settings):
    manifest = client.get(Page(client.get("/hi/guide/")).find("link", rel="manifest")[0]["href"]).json()
    assert manifest["name"] == "SpiderHub: स्पाइडर सॉलिटेयर"
    assert {each["name"]: each["url"] for each in manifest["shortcuts"]}["अभी खेलें"] == "/play/"
    assert {icon["sizes"] for icon in manifest["icons"]} == {"192x192", "512x512"}
    for icon in manifest["icons"]:
        header = static_file(settings, icon["src"]).read_bytes()[:24]
        assert "{}x{}".format(*struct.unpack(">16xII", header)) == icon["sizes"]


@pytest.mark.parametrize("table", [None, "/play/", "/learn/"])
@pytest.mark.parametrize("language", ["en", "hi"])
def test_the_offline_pages_name_no_player_and_their_files_are_kept(client, db, language, table):
    client.force_login(Player.objects.create_user("Asha"))
    kept = json.loads(re.match("self.offline = (.*);", client.get("/service-worker.js").text)[1])
    response = client.get(f"/{language}{kept['tables'][table] if table else kept['page']}")
    page = Page(response)
    assert "Asha" not in response.text
    assert "csrf" not in response.text
    needed = [tag["src"] for tag in page.find("script") if "src" in tag]
    needed += [tag["href"] for tag in page.find("link", rel="stylesheet")]
    assert set(needed) <= set(kept["files"][response["Content-Language"]])
    assert page.find("html", lang=language)
    assert f"{kept['static']}js/casual/simple-hints.js" in kept["files"][language]


def test_every_language_has_the_same_service_worker(client):
    named = [Page(client.get(f"/{language}/guide/")).find("div", **{"class": "site"}) for language in ("en", "hi")]
    assert {site["data-service-worker"] for [site] in named} == {"/service-worker.js"}
    assert client.get("/service-worker.js", headers=HINDI).text == client.get("/service-worker.js").text


@pytest.mark.parametrize(
    ("path", "current"),
    [("/", "/"), ("/calendar/", "/boards/"), ("/friends/", "/friends/"), ("/me/", "/me/"), ("/guide/", "/guide/")],
)
def test_everyone_has_four_tabs_and_help_and_the_calendar_is_under_boards(asha, bala, path, current):
    bala.start()
    for reader in (asha, bala):
        header = re.search('<nav id="site-nav".*?<div class="switches"', reader.get(path).text, re.DOTALL)[0]
        assert re.findall('href="(/[^"#]*)"', header) == ["/", "/boards/", "/friends/", "/me/", "/guide/"]
        assert re.findall('href="([^"]*)" aria-current', header) == [current]
        assert "/calendar/" in Page(reader.get("/boards/")).links
