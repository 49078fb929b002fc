"""Registering, logging in and logging out."""

import pytest
from django.contrib.auth.hashers import MD5PasswordHasher

from spiderhub.accounts.models import Player
from spiderhub.core import limits
from spiderhub.core.errors import Refused
from spiderhub.players.deleting import delete_player
from spiderhub.players.editing import amend
from spiderhub.players.views import login
from tests.spiderhub.accounts.helpers import PASSWORD, errors, guest, log_in, register, registered
from tests.spiderhub.pages import Page
from tests.spiderhub.people import Person, give_up, post_all, win


@pytest.fixture
def hashed(monkeypatch):
    """The passwords that have been hashed."""
    passwords, encode = [], MD5PasswordHasher.encode
    monkeypatch.setattr(MD5PasswordHasher, "encode", lambda *args: passwords.append(args[1]) or encode(*args))
    return passwords


@pytest.mark.parametrize(
    ("typed", "kept", "later"),
    [
        ("राहुल", "राहुल", "राहुल "),
        ("प्रिया", "प्रिया", "प्रिया"),
        ("  Émile   Zola ", "Émile Zola", "éMILE zola"),
        ("Ａｓｈａ", "Asha", "asha"),
        ("李明", "李明", "李明"),
    ],
)
def test_a_name_in_any_script_registers_and_logs_in_however_it_is_typed(asha, bala, typed, kept, later):
    assert register(asha, typed).url == "/"
    assert asha.fetch("/api/me")["player"] == {"name": kept, "guest": False}
    assert log_in(bala, later).url == "/"
    assert bala.player == asha.player


@pytest.mark.parametrize("name", ["ASHA", "ａｓｈａ", "As\u200dha"])
def test_a_name_that_folds_to_another_is_taken(asha, bala, name):
    registered(asha)
    assert errors(register(bala, name)) == {"username": ["unique"]}


@pytest.mark.parametrize(
    "wrong",
    [
        *({"username": name} for name in ("", " ", "a\0b", "x" * 31, "x" * 20_000, "ﷺ" * 2, "<b>", "\u200d")),
        *(
            {"email": email}
            for email in ("asha", "a\0@example.org", "a" * 300 + "@example.org", "a@b.org\nBcc: c@d.org")
        ),
        {"password2": "something else"},
        *({"password1": password, "password2": password} for password in ("short", "password", "a NUL \0 within")),
    ],
    ids=lambda wrong: ascii(wrong)[:40],
)
def test_bad_input_is_a_form_error_and_makes_nobody(asha, wrong):
    assert next(iter(wrong)) in errors(register(asha, **wrong))
    assert not Player.objects.exists()


@pytest.mark.parametrize("name", ["", "a\0b", "x" * 20_000, "nobody"], ids=lambda name: ascii(name[:8]))
def test_a_bad_name_at_login_is_a_form_error(asha, name):
    assert errors(log_in(asha, name))
    assert asha.player is None


@pytest.mark.parametrize("as_guest", [False, True])
def test_the_loser_of_a_race_for_a_name_gets_a_form_error(asha, monkeypatch, as_guest):
    def hash_while_a_rival_registers(password):
        Player.objects.create_user("ASHA")
        return "hashed"

    before = guest(asha).player.username if as_guest else None
    monkeypatch.setattr(login, "make_password", hash_while_a_rival_registers)
    assert "Someone already has that name" in Page(register(asha, "Asha")).text
    assert asha.fetch("/api/me")["player"] == (before and {"name": before, "guest": True})


def test_registering_does_not_lift_a_ban_that_lands_meanwhile(asha, monkeypatch):
    guest(asha)
    monkeypatch.setattr(login, "make_password", lambda _: Player.objects.update(is_active=False) and "hashed")
    register(asha)
    assert not Player.objects.get().is_active


def test_a_guest_who_registers_is_the_same_player_in_a_new_session(asha):
    game = win(asha.start())
    before, key = asha.player, asha.session.session_key
    assert Page(asha.get("/accounts/register/")).find("input", name="username", value=before.username)
    registered(asha, email="Asha@EXAMPLE.org")
    post_all()
    assert (asha.player, asha.player.email) == (before, "Asha@example.org")
    assert asha.session.session_key != key
    assert (asha.board(game)["you"]["name"], asha.board(game)["you"]["guest"]) == ("Asha", False)


def test_a_guest_may_register_under_the_name_they_have(asha):
    name = guest(asha).player.username
    assert not registered(asha, name).player.is_guest


def test_a_registered_player_cannot_replace_their_password_by_registering_again(asha):
    assert register(registered(asha), "Other", password1="another one!", password2="another one!").url == "/accounts/"
    assert Player.objects.get().check_password(PASSWORD)


def test_a_guest_who_logs_in_brings_their_games_and_friends(asha, bala, person):
    registered(asha)
    game, friend = give_up(bala.start()), guest(person()).player
    bala.player.friends.add(friend)
    assert "has been added to your games" in Page(bala.get(log_in(bala).url)).text
    assert set(Player.objects.all()) == {asha.player, friend}
    assert [g.pk for g in bala.player.games.all()] == [game["id"]]
    assert list(asha.player.friends.all()) == [friend]


def test_logging_in_from_another_account_merges_nothing(asha, bala):
    registered(asha)
    registered(bala, "Bala").start()
    log_in(bala)
    assert (bala.player, asha.player.games.count(), Player.objects.count()) == (asha.player, 0, 2)


def test_a_wrong_password_is_told_the_same_whoever_has_the_name(asha, bala, person):
    registered(asha)
    Player.objects.create_user("Banned", PASSWORD, is_active=False)
    for name, password in (("Asha", "a guess"), (guest(person()).player.username, "!"), ("Banned", "a guess")):
        assert errors(log_in(bala, name, password)) == {"__all__": ["invalid_login"]}


@pytest.mark.parametrize(
    ("wanted", "reached"),
    [
        ("/c/abc/?x=1", "/c/abc/?x=1"),
        ("https://elsewhere.example/", "/"),
        ("//elsewhere.example/", "/"),
        ("/\\elsewhere.example/", "/"),
        ("javascript:alert(1)", "/"),
        ("/a\r\nb", "/a%0D%0Ab"),
    ],
)
def test_next_is_followed_only_within_the_site(asha, bala, wanted, reached):
    assert register(asha, next=wanted).url == reached
    assert log_in(bala, next=wanted).url == reached


def test_next_is_kept_between_the_two_forms(asha):
    page = Page(asha.get("/accounts/login/?next=/c/abc/"))
    assert "/accounts/register/?next=/c/abc/" in page.links
    assert Page(asha.get("/accounts/register/?next=/c/abc/")).find("input", name="next", value="/c/abc/")


@pytest.mark.parametrize("path", ["/accounts/login/", "/admin/login/"])
def test_guessing_is_stopped_before_a_password_is_hashed(asha, bala, hashed, path):
    registered(asha)
    for name in ["Asha", "ASHA"] * 5:
        assert log_in(bala, name, "a guess").status_code == 200
    hashed.clear()
    refused = log_in(bala, path=path)
    assert (refused.status_code, hashed, bala.player) == (429, [], None)
    assert "attempts to log in" in Page(refused).text


def test_one_address_cannot_try_many_names_without_limit(asha):
    answers = [log_in(asha, f"name {number}", "").status_code for number in range(121)]
    assert answers == [200] * 120 + [429]


def test_a_stranger_cannot_lock_a_player_out(asha, person):
    registered(asha).post("/accounts/logout/")
    neighbour = Person(**asha.defaults)
    neighbour.cookies.update(registered(person(), "Mallory").cookies)
    assert [log_in(neighbour, password="").status_code for _ in range(121)][-1] == 429
    assert log_in(person()).status_code == 302, "from another address"
    assert log_in(asha).status_code == 302, "from the same address, in a browser that has been Asha's"


def test_a_known_browser_cannot_guess_without_limit_either(asha):
    registered(asha).post("/accounts/logout/")
    assert [log_in(asha, password="a guess").status_code for _ in range(11)] == [200] * 10 + [429]


def test_registrations_are_limited_before_a_password_is_hashed(asha, hashed):
    for _ in range(100):
        limits.REGISTRATIONS.spend(asha.defaults["REMOTE_ADDR"])
    assert (register(asha).status_code, hashed, Player.objects.count()) == (429, [], 0)


def test_an_operator_logs_in_to_the_admin_through_our_form(asha):
    Player.objects.create_superuser("Asha", PASSWORD)
    assert "players/login.html" in [template.name for template in asha.get("/admin/", follow=True).templates]
    assert log_in(asha, path="/admin/login/").url == "/admin/"
    assert asha.get("/admin/").status_code == 200


def test_logging_out_takes_a_post_and_is_not_offered_to_a_guest(asha, bala):
    assert not Page(guest(bala).get("/accounts/")).find("form", action="/accounts/logout/")
    assert Page(registered(asha).get("/accounts/")).find("form", action="/accounts/logout/")
    assert asha.get("/accounts/logout/").status_code == 405
    assert asha.post("/accounts/logout/").url == "/"
    assert asha.player is None


def test_logging_out_closes_that_sessions_sockets_and_no_others(asha, bala, connect, sit):
    game, challenge = registered(asha).start(), asha.challenge()
    log_in(bala)
    table, watching, other_device = sit(asha, game), connect(asha, challenge["socket"]), sit(bala, game)
    assert watching.next()["type"] == "challenge"
    asha.post("/accounts/logout/")
    assert (table.close_code(), watching.close_code()) == (4401, 4401)
    assert other_device.act(["deal"], 0)["seq"] == 1


def test_a_guest_who_registers_from_two_browsers_at_once_keeps_the_first_password(asha):
    stale = guest(asha).player
    registered(asha)
    with pytest.raises(Refused):
        amend(stale, is_guest=False, password="another")
    assert asha.player.check_password(PASSWORD)


def test_an_account_that_is_deleted_while_its_password_is_checked_is_refused_plainly(asha, bala, monkeypatch):
    check = Player.check_password
    monkeypatch.setattr(Player, "check_password", lambda player, raw: (check(player, raw), delete_player(player))[0])
    registered(asha)
    assert (log_in(bala).status_code, bala.player) == (403, None)
