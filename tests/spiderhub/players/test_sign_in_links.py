from datetime import timedelta

import pytest

from spiderhub.accounts import sign_in_links
from spiderhub.accounts.models import Player, SignInLink
from spiderhub.play.models import Game
from tests.spiderhub.accounts.helpers import (
    MARKUP,
    ban,
    change_password,
    errors,
    guest,
    name_of,
    registered,
    reset_password,
)
from tests.spiderhub.pages import HINDI, Page
from tests.spiderhub.people import give_up, refusal, win


def link_of(person):
    return person.do("/api/me/link")["url"]


def test_a_link_signs_one_browser_in_and_a_look_uses_nothing_up(asha, bala, person):
    game, link, preview = win(asha.start()), link_of(asha), person()
    assert f"from {name_of(asha)} , who has played 1 game." in Page(preview.get(link)).text
    assert name_of(preview) is None
    assert bala.post(link)["Location"] == "/"
    assert name_of(bala) == name_of(asha)
    assert bala.fetch(f"/api/games/{game['id']}")["status"] == "won"
    assert (preview.post(link).status_code, name_of(preview)) == (404, None)


def test_of_two_browsers_that_post_together_one_is_signed_in(asha, bala, person, monkeypatch):
    link, rival, use = link_of(guest(asha)), person(), sign_in_links.use

    def after_the_rival(*found):
        monkeypatch.setattr(sign_in_links, "use", use)
        rival.post(link)
        return use(*found)

    name = name_of(guest(bala))
    monkeypatch.setattr(sign_in_links, "use", after_the_rival)
    assert bala.post(link).status_code == 404
    assert (name_of(rival), name_of(bala)) == (name_of(asha), name)


def test_a_link_lasts_ten_minutes_and_is_then_cleared_away(asha, bala, clock):
    link = link_of(guest(asha))
    clock.shift(timedelta(minutes=9))
    assert bala.get(link).status_code == 200
    clock.shift(timedelta(minutes=1))
    assert bala.post(link).status_code == 404
    link_of(asha)
    assert SignInLink.objects.count() == 1


def test_the_token_is_not_stored_cached_or_passed_on(asha, bala):
    link = link_of(guest(asha))
    assert sign_in_links.token_in(link) not in str(list(SignInLink.objects.values()))
    response = bala.get(link)
    assert (response["Referrer-Policy"], "no-store" in response["Cache-Control"]) == ("strict-origin", True)
    assert name_of(asha) not in response.content.decode().partition("</head>")[0]


def test_another_site_cannot_post_a_browser_into_a_link(asha, person):
    stranger = person(enforce_csrf_checks=True)
    assert stranger.post(link_of(guest(asha))).status_code == 403


def test_the_page_says_what_a_post_then_merges(asha, bala):
    kept, lost = give_up(asha.start()), win(bala.start())
    give_up(bala.start(suits=2, seed="another"))
    link, other = link_of(asha), name_of(bala)
    text = Page(bala.get(link)).text
    assert "2 games" in text
    assert "Counts 0 runs, 0 turned" in text
    assert f"{name_of(asha)} Becomes practice Won" in text
    bala.post(link)
    assert not Player.objects.filter(username=other).exists()
    assert asha.player.games.count() == 3
    assert [Game.objects.get(pk=game["id"]).ranked for game in (kept, lost)] == [True, False]


def test_a_clash_that_the_page_did_not_show_is_shown_first(asha, bala):
    give_up(asha.start())
    link = link_of(asha)
    (shown,) = Page(bala.get(link)).find("input", name="shown")
    win(bala.start())
    page = Page(bala.post(link, {"shown": shown["value"]}))
    assert "Becomes practice" in page.text
    assert bala.post(link, {"shown": page.find("input", name="shown")[0]["value"]}).status_code == 302


def test_signing_in_without_merging_leaves_the_guest_as_they_were(asha, bala):
    win(bala.start())
    left = bala.player
    bala.post(link_of(guest(asha)), {"merge": "no"})
    assert (bala.player, left.games.count(), asha.player.games.count()) == (asha.player, 1, 0)


def test_a_guest_may_stay_who_they_are_and_take_in_the_links_guest(asha, bala):
    win(guest(asha, "In a chat app").start())
    link = link_of(asha)
    assert "?stay" in Page(guest(bala, "Bala").get(link)).links
    assert "from the guest In a chat app to Bala" in Page(bala.get(link + "?stay")).text
    bala.post(link + "?stay")
    assert (name_of(bala), bala.player.games.count(), name_of(asha)) == ("Bala", 1, None)


def test_the_offer_is_not_made_to_an_account_or_once_it_is_taken(asha, bala, person):
    def is_offered(someone):
        return any("data-link-offer" in aside for aside in Page(someone.get("/")).find("aside"))

    assert is_offered(guest(asha))
    assert is_offered(bala)
    bala.post(asha.post("/accounts/link/").context["link"].url)
    assert [is_offered(someone) for someone in (asha, bala, registered(person()))] == [False] * 3


def test_the_players_own_browser_is_told_so(asha):
    link = link_of(guest(asha, "Asha"))
    assert "You are already Asha here" in Page(asha.get(link)).text
    asha.post(link)
    assert name_of(asha) == "Asha"


def test_another_account_is_logged_out_and_never_merged(asha, bala):
    win(registered(bala, "Bala").start())
    link = link_of(registered(asha))
    assert "logged in as Bala . Going on logs that account out" in Page(bala.get(link)).text
    assert bala.post(link, {"merge": "here"}).status_code == 200
    bala.post(link)
    assert (name_of(bala), Player.objects.get(username="Bala").games.count()) == ("Asha", 1)


@pytest.mark.parametrize(("answer", "name", "games"), [({"merge": "here"}, "Bala", 1), ({}, "Guest", 0)])
def test_an_account_may_take_in_the_guest_who_made_the_link(asha, bala, answer, name, games):
    win(guest(asha, "Guest").start())
    link = link_of(asha)
    assert "Add the games of Guest" in Page(registered(bala, "Bala").get(link)).text
    bala.post(link, answer)
    assert (name_of(bala), Player.objects.get(username="Bala").games.count()) == (name, games)


@pytest.mark.parametrize(
    ("start", "ending"),
    [
        (guest, lambda person: person.post("/accounts/logout/")),
        (registered, lambda person: person.post("/accounts/logout/")),
        (registered, change_password),
        (registered, lambda person: reset_password(person, person.player)),
        (guest, registered),
        (guest, lambda person: ban(person.player)),
        (registered, lambda person: ban(person.player, lifted=True)),
        (guest, lambda person: person.post("/accounts/delete/", {"confirm": "on"})),
        (registered, lambda person: Player.objects.update(is_staff=True)),
    ],
    ids=["guest out", "account out", "password", "reset", "registering", "ban", "lifted ban", "deletion", "staff"],
)
def test_a_link_is_void_after(asha, bala, start, ending):
    link = link_of(start(asha))
    ending(asha)
    assert (bala.get(link).status_code, bala.post(link).status_code, name_of(bala)) == (404, 404, None)


def test_a_visitor_and_an_operator_get_none(asha, operator):
    assert refusal(asha.send("/api/me/link")) == refusal(operator.send("/api/me/link")) == (403, "forbidden")
    assert operator.post("/accounts/link/").status_code == 403
    assert "sign-in link" not in Page(operator.get("/accounts/")).text
    assert not SignInLink.objects.exists()


def test_making_and_trying_links_are_limited(asha, bala, monkeypatch):
    guest(asha)
    assert [asha.send("/api/me/link").status_code for _ in range(21)] == [200] * 20 + [429]
    monkeypatch.setattr(sign_in_links, "OPENED", sign_in_links.Limit("tries", "2/hour", "tries"))
    assert [bala.get("/accounts/link/guess/").status_code for _ in range(2)] == [404, 404]
    assert bala.post("/accounts/code/", {"code": "guess"}).status_code == 429


@pytest.mark.parametrize("typed", ["{link}", "Here: {link}.", "{code}", "\u202a{shouted} ", "{dashed}"])
def test_a_link_can_be_pasted_or_its_code_typed(asha, bala, typed):
    made = guest(asha).post("/accounts/link/")
    link, code = made.context["link"].url, made.context["code"]
    assert code in Page(made).text
    text = typed.format(link=link, code=code, shouted=code.upper(), dashed=code.replace(" ", "-"))
    assert link.endswith(bala.post("/accounts/code/", {"code": text})["Location"])
    assert name_of(bala) is None


@pytest.mark.parametrize("typed", ["", "…", "abcd efgh jkmn pqrs", "\x00", "x" * 2000, "https://elsewhere.example/"])
def test_a_wrong_code_is_a_form_error(asha, typed):
    assert set(errors(asha.post("/accounts/code/", {"code": typed}))) == {"code"}


def test_a_guest_who_came_by_a_link_can_leave_a_borrowed_browser(asha, bala):
    bala.post(link_of(guest(asha)))
    assert Page(bala.get("/accounts/")).find("form", action="/accounts/logout/")
    bala.post("/accounts/logout/")
    assert (name_of(bala), name_of(asha)) == (None, asha.player.username)


def test_names_stay_text_and_the_pages_are_in_hindi(asha, bala):
    give_up(guest(asha, MARKUP).start())
    win(guest(bala, "बाला").start())
    assert not Page(bala.get(link_of(asha))).find("img", src="x")
    link = link_of(guest(asha, "आशा"))
    for path in (link, "/accounts/link/", "/accounts/code/", "/accounts/link/gone/"):
        assert Page(bala.get(path, headers=HINDI)).english_words == set()
