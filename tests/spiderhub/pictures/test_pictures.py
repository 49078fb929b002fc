"""Each link's picture, as a chat app fetches it."""

from dataclasses import replace
from datetime import timedelta
from io import BytesIO
from urllib.parse import urlsplit
from xml.etree import ElementTree

import imagesize
import pytest
from django.conf import settings

from spiderhub.clubs.models import Club
from spiderhub.core import limits
from spiderhub.pictures import drawing, raster
from spiderhub.pictures.subjects import Picture
from spiderhub.site import logo
from tests.spiderhub.accounts.helpers import ban, bot, guest
from tests.spiderhub.pages import HINDI, Page
from tests.spiderhub.people import give_up, win
from tests.spiderhub.shares.helpers import meeras_link, shared
from tests.spiderhub.tournaments import helpers as tournaments


@pytest.fixture
def drawn(monkeypatch):
    """Each SVG that is drawn."""
    svgs, to_png = [], raster.to_png
    monkeypatch.setattr(raster, "to_png", lambda svg: svgs.append(svg) or to_png(svg))
    return svgs


@pytest.fixture
def chat(person):
    return person()


@pytest.fixture
def read(chat, drawn):
    """The title, headline and details of a link's picture, which must be a new one."""

    def texts(link, **options):
        assert chat.get(picture_of(chat, link, **options)).status_code == 200
        return [written(drawn[-1], part) for part in ("title", "headline", "details")]

    return texts


def picture_of(chat, link, **options):
    [tag] = Page(chat.get(link, **options)).find("meta", property="og:image")
    return tag["content"]


def written(svg, part):
    return "".join(text.text for text in ElementTree.fromstring(svg).iterfind(f".//*[@class='{part}']"))


def club_link(owner, name="Weavers"):
    return Club.objects.get(pk=owner.do("/api/clubs", name=name, suits=1)["id"]).invite_path


LINKS = {
    "result": (lambda me: shared(me, give_up(me.start())), "Meera"),
    "challenge": (lambda me: me.challenge()["url"], "Meera"),
    "club": (club_link, "Weavers"),
    "tournament": (lambda me: tournaments.hold(me)["url"], "Diwali evening"),
}


@pytest.mark.parametrize("kind", LINKS)
def test_each_link_has_a_png_of_its_own_in_its_pages_language(asha, chat, drawn, kind):
    make, title = LINKS[kind]
    link = make(guest(asha, "Meera"))
    english, hindi = (chat.get(picture_of(chat, link, headers=headers)) for headers in ({}, HINDI))
    for picture in (english, hindi):
        assert (picture["Content-Type"], imagesize.get(BytesIO(picture.content))) == ("image/png", (1200, 630))
        assert 20_000 < len(picture.content) < 100_000
        assert not picture.cookies
    assert [written(svg, "title") for svg in drawn] == [title, title]
    assert [written(svg, "headline").isascii() for svg in drawn] == [True, False]


@pytest.mark.parametrize("kind", ["challenge", "club", "tournament"])
def test_the_share_button_has_the_picture_that_a_chat_would_show(asha, chat, kind):
    link = LINKS[kind][0](asha)
    [box] = [tag for tag in Page(asha.get(link, follow=True)).find("div") if "data-picture" in tag]
    assert f"http://testserver{box['data-picture']}" == picture_of(chat, link)


def test_sharing_a_result_gives_its_picture(asha, chat):
    reply = asha.do(f"/api/games/{give_up(asha.start())['id']}/share")
    assert reply["picture"] == urlsplit(picture_of(chat, reply["url"])).path


def test_a_picture_is_drawn_once(asha, chat, bala, drawn):
    address = picture_of(chat, meeras_link(asha))
    first, second = chat.get(address), bala.get(f"{address}&other", headers=HINDI)
    assert (len(drawn), first.content) == (1, second.content)
    assert chat.get(address, headers={"If-None-Match": first["ETag"]}).status_code == 304
    assert "no-cache" in first["Cache-Control"]


def test_the_cache_lets_old_pictures_go(monkeypatch):
    svgs = []
    monkeypatch.setattr(raster, "to_png", lambda svg: svgs.append(svg) or b"a picture")
    monkeypatch.setattr(drawing, "svg_of", repr)
    most = settings.CACHES["pictures"]["OPTIONS"]["MAX_ENTRIES"]
    for number in [*range(most + 1), most, 0]:
        drawing.png_of(Picture(f"/{number}", 1, [], [], []))
    assert len(svgs) == most + 2


def test_only_drawing_is_limited_and_a_refusal_is_not_to_be_kept(asha, chat, bala, monkeypatch):
    monkeypatch.setattr(limits, "PICTURES", replace(limits.PICTURES, rate="1/hour"))
    first, second = (picture_of(chat, link) for link in (meeras_link(asha), club_link(asha)))
    assert [chat.get(first).status_code for _ in range(3)] == [200] * 3
    refused = chat.get(second)
    assert (refused.status_code, "no-store" in refused["Cache-Control"]) == (429, True)
    assert int(refused["Retry-After"]) > 0
    assert (bala.get(second).status_code, chat.get(second).status_code) == (200, 200)


def test_a_rename_gives_a_new_address_and_the_old_one_follows(asha, chat, drawn):
    link = meeras_link(asha)
    before = chat.get(old := picture_of(chat, link))
    asha.do("/api/me/name", username="क्षितिज")
    assert picture_of(chat, link) != old
    assert chat.get(old, headers={"If-None-Match": before["ETag"]}).status_code == 200
    assert written(drawn[-1], "title") == "क्षितिज"


@pytest.mark.parametrize("how", ["revoked", "banned", "deleted"])
def test_a_results_picture_goes_with_its_page(asha, chat, how):
    link = meeras_link(asha)
    assert chat.get(address := picture_of(chat, link)).status_code == 200
    if how == "banned":
        ban(asha.player)
    else:
        asha.post(f"{link}revoke/" if how == "revoked" else "/accounts/delete/", {"confirm": "on"})
    assert (chat.get(link).status_code, chat.get(address).status_code) == (404, 404)


def test_a_clubs_old_invitation_has_no_picture(asha, chat):
    assert chat.get(address := picture_of(chat, club_link(asha))).status_code == 200
    asha.do(f"/api/clubs/{Club.objects.get().pk}/renew")
    assert chat.get(address).status_code == 404


def test_a_challenge_tells_the_result_to_beat_and_forgets_a_banned_host(asha, clock, read):
    challenge = guest(asha, "Meera").challenge(hours=1)
    assert read(challenge["url"]) == ["Meera", "challenges you", "One suit"]
    give_up(asha.start(challenge=challenge["code"]))
    assert read(challenge["url"])[2] == "One suit · To beat: 0 runs, 0 turned"
    clock.shift(timedelta(hours=2))
    assert read(challenge["url"]) == ["Meera’s challenge", "See how it ended", "One suit"]
    ban(asha.player)
    assert read(challenge["url"])[0] == "A Spider Solitaire challenge"


def test_a_tournament_names_its_winner_by_their_alias_and_a_round_has_no_picture(asha, bala, chat, clock, read):
    held = tournaments.hold(guest(asha, "Meera"), name="Captain", rounds=1)
    assert read(held["url"]) == ["Diwali evening", "Join the tournament", "1 round · 10 min each · One suit"]
    bala.do(tournaments.path(held, "join"), name="Bala")
    code = tournaments.begin(asha, held, clock)
    assert chat.get(f"/pictures/en/c/{code}.png").status_code == 404
    tournaments.play(asha, code, 30), tournaments.play(bala, code, 1)
    assert read(held["url"])[1] == "Captain came first"
    ban(asha.player)
    assert read(held["url"])[1] == "See how it ended"


def test_a_bot_is_labelled(asha, read):
    program = bot(asha)
    assert read(shared(program, win(program.start())))[0] == "Robo (bot)"


@pytest.mark.parametrize(
    ("name", "title"),
    [
        ("</text><g>&amp; {{ x }}", "</text><g>&amp; {{ x }}"),
        ("🎉 Weavers", "Weavers"),
        ("முருகன்", "A Spider Solitaire club"),
        ("نادي مريم", "A Spider Solitaire club"),
    ],
)
def test_a_name_stays_text_or_has_a_stand_in(asha, read, name, title):
    assert read(club_link(asha, name))[0] == title


def test_the_cards_are_the_same_whatever_the_deal(asha, chat):
    first, second = (chat.get(picture_of(chat, asha.challenge()["url"])) for _ in range(2))
    assert first.content == second.content


@pytest.mark.parametrize("suffix", ["png", "svg"])
def test_an_operators_name_and_logo_are_drawn(asha, chat, drawn, settings, monkeypatch, suffix):
    link, settings.SITE_NAME = club_link(asha), "Tom & Jerry"
    ours = chat.get(picture_of(chat, link)).content
    assert written(drawn[0], "site") == "Tom & Jerry · Spider Solitaire"
    image = settings.FRONTEND / "static/images" / {"png": "icon-192.png", "svg": "card-back.svg"}[suffix]
    monkeypatch.setattr(logo, "own", lambda: {suffix: logo.Logo(suffix, image.read_bytes(), "1")})
    assert chat.get(picture_of(chat, link)).content != ours
