"""A site with its own name, contact, logo and notice."""

import re
from datetime import timedelta

import pytest
from django.core import mail

from spiderhub import environment
from spiderhub.players.views import resets
from spiderhub.site import installing, notices
from spiderhub.site.models import Notice
from tests.outside import ROOT
from tests.spiderhub.accounts.helpers import MARKUP, guest, registered
from tests.spiderhub.pages import HINDI
from tests.spiderhub.people import NOON, give_up

NOTICES = "/admin/site/notice/"
SVG = b'<svg xmlns="http://www.w3.org/2000/svg"/>'


@pytest.fixture(autouse=True)
def _no_notices(monkeypatch):
    monkeypatch.setattr(notices, "_posted", [])


def test_only_the_header_knows_the_softwares_name():
    sources = [
        path for folder in ("templates", "static/js", "locale") for path in (ROOT / "frontend" / folder).rglob("*.*")
    ]
    named = [path for path in sources if path.suffix != ".mo" and "SpiderHub" in path.read_text()]
    assert named == [ROOT / "frontend/templates/site/base.html"]


def test_the_name_is_on_pages_shared_text_and_mail_and_stays_text(asha, settings, monkeypatch):
    settings.SITE_NAME, settings.SENDS_MAIL, settings.PUBLIC_URL = 'Tom & "Jerry"', True, "http://testserver"
    game = give_up(registered(asha, email="asha@example.org").start())
    for page in ("/", "/friends/", game["url"], "/nothing/"):
        text = asha.get(page).text
        assert ("Tom &amp; &quot;Jerry&quot;" in text, '"Jerry"' in text) == (True, False), page
        assert not re.search(r"Spider(<span>)?Hub|preview\.png|&amp;amp;", text), page
    assert asha.fetch(f"/api/games/{game['id']}")["share"].startswith(settings.SITE_NAME)
    assert asha.fetch("/manifest.en.json")["short_name"] == settings.SITE_NAME
    monkeypatch.setattr(resets, "_send_later", mail.outbox.extend)
    asha.post("/accounts/reset/", {"email": "asha@example.org"})
    assert all(settings.SITE_NAME in part for part in (mail.outbox[0].subject, mail.outbox[0].body))


@pytest.mark.parametrize("name", ["x" * 41, "two\nlines", "bell\a"])
def test_a_name_that_no_subject_could_hold_is_refused_at_the_start(name):
    with pytest.raises(ValueError, match=name[:3]):
        environment.line(40)(name)


def test_the_contact_is_in_the_footer_and_on_the_privacy_page(asha, settings):
    assert "Contact" not in asha.get("/privacy/").text
    settings.CONTACT = f"Write to help@example.org {MARKUP}"
    for page, times in (("/seeds/", 1), ("/privacy/", 2)):
        text = asha.get(page).text
        assert (text.count('href="mailto:help@example.org"'), MARKUP in text) == (times, False)


def test_the_privacy_page_covers_every_part_of_a_players_download(asha):
    parts = set(guest(asha).fetch("/accounts/data/")) - {"format", "version", "part", "next"}
    assert set(" ".join(re.findall('data-covers="(.*?)"', asha.get("/privacy/").text)).split()) == parts


def test_a_logo_in_the_data_folder_takes_the_place_of_ours(asha, settings, tmp_path):
    assert asha.get("/logo.1.svg").status_code == 404
    settings.DATA = tmp_path
    (tmp_path / "logo.svg").write_bytes(SVG)
    (tmp_path / "logo.png").write_bytes((ROOT / "frontend/static/images/icon-512.png").read_bytes())
    svg, png = asha.fetch("/manifest.en.json")["icons"]
    assert (svg["sizes"], png["sizes"]) == ("any", "512x512")
    for page in ("/seeds/", asha.start()["url"]):
        text = asha.get(page).text
        assert (f'<img src="{svg["src"]}"' in text, png["src"] in text, "images/logo.svg" in text) == (
            True,
            True,
            False,
        )
    assert svg["src"] in installing._files_for("", "en")
    served = asha.get(svg["src"])
    assert (served.content, served["Content-Type"]) == (SVG, "image/svg+xml")
    assert "default-src 'none'" in served["Content-Security-Policy"]


def test_a_logo_is_found_in_capitals_and_an_empty_one_is_passed_over(asha, settings, tmp_path):
    settings.DATA = tmp_path
    (tmp_path / "logo.svg").touch()
    (tmp_path / "Logo.PNG").write_bytes((ROOT / "frontend/static/images/icon-192.png").read_bytes())
    assert [icon["sizes"] for icon in asha.fetch("/manifest.en.json")["icons"]] == ["192x192"]


def test_a_drawing_and_a_damaged_picture_have_no_size(asha, settings, tmp_path):
    settings.DATA = tmp_path
    (tmp_path / "logo.svg").write_text('<?xml version="1.0"?><svg width="9" height="9"/>')
    (tmp_path / "logo.png").write_bytes((ROOT / "frontend/static/images/icon-192.png").read_bytes()[:20])
    assert [icon["sizes"] for icon in asha.fetch("/manifest.en.json")["icons"]] == ["any", "any"]


def test_a_notice_shows_in_its_language_until_its_time_or_deletion_and_never_offline(asha, operator, clock):
    def shown(path="/seeds/", **options):
        return re.findall(r'site-notice" dir="auto">(.*?)</p>', asha.get(path, **options).text)

    operator.post(f"{NOTICES}add/", {"text": "Down at <b>six</b>"})
    operator.post(f"{NOTICES}add/", {"text": "छह बजे बंद", "language": "hi", "until_0": "2026-12-25", "until_1": "13:00"})
    assert (shown(), shown(headers=HINDI), shown("/offline/")) == (["Down at &lt;b&gt;six&lt;/b&gt;"], ["छह बजे बंद"], [])
    clock.move_to(NOON + timedelta(hours=1))
    assert shown(headers=HINDI) == shown()
    operator.post(f"{NOTICES}{Notice.objects.get(language='').pk}/delete/", {"post": "yes"})
    assert shown() == []


def test_the_privacy_page_says_that_a_name_in_a_club_is_no_disguise(asha):
    text = asha.get("/privacy/").text
    assert ("That name is no disguise" in text, "Only a club’s members" in text) == (True, False)
