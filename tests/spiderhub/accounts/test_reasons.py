"""A player who can no longer get in is told why, and nobody else is."""

import pytest

from spiderhub.accounts import sign_in_links
from tests.spiderhub.accounts.helpers import (
    NEW_PASSWORD,
    ban,
    change_password,
    errors,
    guest,
    log_in,
    register,
    registered,
)
from tests.spiderhub.pages import Page

WRONG = {"__all__": ["invalid_login"]}


def rename(operator, player, name):
    response = operator.post(f"/admin/accounts/player/{player.pk}/change/", {"username": name, "is_active": "on"})
    assert response.status_code == 302


def test_the_old_name_and_the_password_are_told_the_new_name(asha, bala, person, operator):
    rename(operator, registered(asha).player, "Player 7")
    assert "changed your name. It was Asha" in Page(asha.get("/accounts/")).text
    assert errors(log_in(bala, password="a guess")) == WRONG
    assert "changed your name to “Player 7”" in Page(log_in(bala, "ASHA")).text
    registered(person(), password1=NEW_PASSWORD, password2=NEW_PASSWORD)
    assert errors(log_in(bala)) == {"__all__": ["renamed"]}
    assert log_in(bala, password=NEW_PASSWORD).status_code == log_in(bala, "Player 7").status_code == 302


def test_a_ban_is_told_to_whoever_has_the_password(asha, bala):
    ban(registered(asha).player)
    assert errors(log_in(bala, password="a guess")) == WRONG
    assert (errors(log_in(bala)), bala.player) == ({"__all__": ["banned"]}, None)


@pytest.mark.parametrize("start", [guest, registered])
def test_a_banned_player_is_told_on_their_own_game_even_as_a_new_guest(asha, bala, start):
    game, others = start(asha).start(), bala.start()
    ban(asha.player)
    for path in (game["url"], game["url"] + "replay/", "/accounts/login/"):
        assert "has been banned" in Page(asha.get(path)).text
        assert "banned" not in Page(bala.get(path)).text
    assert "This game belongs to" in Page(asha.get(others["url"])).text
    assert "has been banned" in Page(guest(asha).get(game["url"])).text


def test_a_password_changed_elsewhere_is_told_on_the_game_and_at_login(asha, bala, person, sit):
    game = registered(asha).start()
    log_in(bala)
    socket = sit(bala, game)
    change_password(asha)
    assert socket.close_code() == 4401
    page = Page(bala.get(game["url"]))
    assert "a new password was set for Asha" in page.text
    assert f"/accounts/login/?next={game['url']}" in page.links
    assert "a new password was set for Asha" in Page(bala.get("/accounts/", follow=True)).text
    assert "password" not in Page(person().get(game["url"])).text
    log_in(bala, password=NEW_PASSWORD)
    assert "a new password" not in Page(bala.get("/accounts/login/")).text


def test_someone_who_logged_out_is_given_no_reason(asha):
    game = registered(asha).start()
    asha.post("/accounts/logout/")
    assert "This game belongs to Asha" in Page(asha.get(game["url"])).text


def test_a_player_at_the_admin_is_told_that_it_is_not_theirs(asha, bala):
    registered(asha)
    landed = log_in(bala, path="/admin/login/", next="/admin/")["Location"]
    assert "Asha , who is not an operator" in Page(bala.get(landed, follow=True)).text
    assert "operator" not in Page(bala.get("/accounts/login/")).text


@pytest.mark.parametrize(
    ("elsewhere", "reason"),
    [
        (register, "a new password was set for Asha"),
        (lambda browser: log_in(browser, "Bala"), "your games were moved to another player"),
        (lambda browser: ban(browser.player), "has been banned"),
    ],
    ids=["registered", "merged", "banned"],
)
def test_a_guest_who_is_signed_out_from_elsewhere_is_told_why_until_they_play_on(asha, bala, person, elsewhere, reason):
    registered(bala, "Bala")
    (other := person()).post(sign_in_links.path_of(sign_in_links.make(guest(asha).player)))
    elsewhere(other)
    for path in ("/", "/me/", "/friends/", "/accounts/login/"):
        assert (Page(asha.get(path)).text.count(reason), reason in Page(person().get(path)).text) == (1, False)
    assert reason not in Page(guest(asha).get("/")).text
