"""/accounts/: renaming, the email, the password, downloading and deleting."""

import re

import pytest

from spiderhub.accounts.models import Player
from spiderhub.core import limits
from spiderhub.deals.models import Deal
from spiderhub.moderation.models import Flag, Sign
from spiderhub.players import exporting
from tests.spiderhub.accounts.helpers import PASSWORD, errors, friend_link, guest, log_in, queries, registered
from tests.spiderhub.pages import HINDI, Page
from tests.spiderhub.people import DEAL, RESIGN, act, give_up, post_all, refusal, win

OWN_PAGES = ["/accounts/", "/accounts/email/", "/accounts/password/", "/accounts/delete/"]
NEW_PASSWORD = {"new_password1": "a different web", "new_password2": "a different web"}


@pytest.mark.parametrize("path", [*OWN_PAGES, "/accounts/data/"])
def test_a_visitor_is_sent_to_log_in_and_made_no_guest(asha, path):
    assert asha.get(path).url == asha.post(path).url == f"/accounts/login/?next={path}"
    assert not Player.objects.exists()


def test_a_guest_renames_and_the_board_follows(asha):
    game = give_up(asha.start())
    assert asha.post("/accounts/", {"username": " प्रिया "}).url == "/accounts/"
    assert asha.fetch("/api/me")["player"] == {"name": "प्रिया", "guest": True}
    assert asha.board(game)["entries"][0]["name"] == "प्रिया"


def test_a_player_may_change_only_the_case_of_their_name(asha):
    registered(asha).post("/accounts/", {"username": "ASHA"})
    assert asha.player.username == "ASHA"


@pytest.mark.parametrize("name", ["bala", "", "a\0", "x" * 31, "<b>"], ids=ascii)
def test_a_bad_name_is_refused_on_the_page_and_in_a_lobby(asha, bala, name):
    registered(asha)
    registered(bala, "Bala")
    assert "username" in errors(asha.post("/accounts/", {"username": name}))
    assert refusal(asha.send("/api/me/name", username=name)) == (400, "bad_name")
    assert asha.player.username == "Asha"


def test_a_rename_from_a_lobby_needs_a_player(asha):
    assert refusal(asha.send("/api/me/name", username="राहुल")) == (403, "forbidden")
    assert guest(asha).do("/api/me/name", username="राहुल") == {"name": "राहुल"}
    assert refusal(asha.send("/api/me/name", username=7)) == (400, "malformed")
    assert asha.player.username == "राहुल"


def test_the_email_changes_only_with_the_password_and_can_be_removed(asha):
    def change(email, password):
        return asha.post("/accounts/email/", {"email": email, "password": password})

    registered(asha, email="old@example.org")
    assert errors(change("new@example.org", "a guess")) == {"password": ["password_incorrect"]}
    assert asha.player.email == "old@example.org"
    change("new@example.org", PASSWORD)
    assert asha.player.email == "new@example.org"
    change("", PASSWORD)
    assert asha.player.email == ""


def test_a_new_password_logs_out_the_other_devices_only(asha, bala):
    registered(asha)
    log_in(bala)
    assert "old_password" in errors(asha.post("/accounts/password/", {"old_password": "a guess", **NEW_PASSWORD}))
    assert bala.player
    asha.post("/accounts/password/", {"old_password": PASSWORD, **NEW_PASSWORD})
    assert (asha.player.username, bala.player) == ("Asha", None)
    assert log_in(bala, password="a different web").status_code == 302


@pytest.mark.parametrize("path", ["/accounts/email/", "/accounts/password/"])
def test_a_guest_has_no_email_or_password_to_change(asha, path):
    assert guest(asha).post(path, NEW_PASSWORD).url == "/accounts/register/"


@pytest.mark.parametrize("path", [*OWN_PAGES, "/api/me/name", "/friends/renew/"])
def test_changes_to_an_account_are_limited(asha, path):
    player = registered(asha).player
    for _ in range(30):
        limits.ACCOUNT_CHANGES.spend(player.pk)
    assert asha.post(path, {"password": PASSWORD}).status_code == 429


def test_deleting_takes_the_password_and_leaves_nothing_behind(asha, bala):
    game, challenge = win(registered(asha).start()), asha.challenge(seats=3)
    bala.start(challenge=challenge["code"])
    post_all()
    assert errors(asha.post("/accounts/delete/", {"password": "a guess", "confirm": "on"}))
    assert asha.post("/accounts/delete/", {"password": PASSWORD}).url == "/"
    assert (asha.player, list(Player.objects.all())) == (None, [bala.player])
    assert bala.board(game)["total"] == 0
    assert "Asha" not in bala.get(challenge["url"]).text


def test_a_guest_confirms_a_deletion_with_a_tick(asha):
    assert errors(guest(asha).post("/accounts/delete/")) == {"confirm": ["required"]}
    asha.post("/accounts/delete/", {"confirm": "on"})
    assert not Player.objects.exists()


def test_the_download_holds_what_is_kept_on_the_player(asha, bala):
    game, challenge = give_up(registered(asha, email="asha@example.org").start()), asha.challenge()
    registered(bala, "Bala").post(friend_link(asha))
    invitation = bala.challenge(friend="Asha")
    post_all()
    response = asha.get("/accounts/data/")
    data = response.json()
    assert response["Content-Disposition"].startswith("attachment")
    assert "no-store" in response["Cache-Control"]
    assert {"name": "Asha", "email": "asha@example.org", "guest": False}.items() <= data["player"].items()
    [kept] = data["games"]
    assert (kept["id"], kept["status"], kept["actions"]) == (game["id"], "resigned", [DEAL, RESIGN])
    assert len(kept["times_ms"]) == 2
    assert data["friends"] == ["Bala"]
    assert data["challenges_hosted"][0]["code"] == data["seats"][0]["challenge"] == challenge["code"]
    assert data["invitations"] == [{"challenge": invitation["code"], "declined": False}]
    assert game["id"] in [entry["game"] for entry in data["boards"]]


def test_the_download_holds_no_card_and_no_secret(asha, bala):
    challenge = registered(bala, "Bala", email="bala@example.org").challenge(seats=2)
    act(registered(asha).start(challenge=challenge["code"]), DEAL)
    others = bala.start(challenge=challenge["code"])
    text, deal = asha.get("/accounts/data/").text, Deal.objects.get(pk=challenge["deal"]["id"])
    assert "Bala" in text
    assert not re.search(r'[" ][A2-9TJQK][SHDC][" ]', text)
    secrets = [deal.key, deal.seed, asha.player.password, asha.session.session_key]
    assert not [secret for secret in (*secrets, bala.player.friend_code, "bala@", others["id"]) if secret in text]


def test_a_flag_is_in_the_download_once_its_deal_has_closed(asha, clock):
    game = win(asha.start())
    Flag.objects.create(game_id=game["id"], sign=Sign.SOLVER_LINE)
    assert asha.fetch("/accounts/data/")["flags"] == []
    clock.shift(24 * 3600)
    assert [(flag["game"], flag["sign"]) for flag in asha.fetch("/accounts/data/")["flags"]] == [
        (game["id"], "solver_line")
    ]


@pytest.mark.parametrize(("bound", "most"), [("ACTIONS_IN_A_PART", 4), ("ROWS_IN_A_PART", 2)])
def test_a_long_history_comes_in_parts_that_miss_nothing(asha, monkeypatch, bound, most):
    monkeypatch.setattr(exporting, bound, most)
    games = [give_up(asha.start(suits=1, seed=str(seed)))["id"] for seed in range(5)]
    parts, path = [], "/accounts/data/"
    while path:
        data = asha.fetch(path)
        parts.append([game["id"] for game in data["games"]])
        path = data["next"]
    assert parts == [games[:2], games[2:4], games[4:]]
    assert "/accounts/data/?part=3" in Page(asha.get("/accounts/")).links
    assert [asha.get(f"/accounts/data/?part={part}").status_code for part in (0, 4, "x")] == [404, 404, 400]


def test_downloads_are_limited(asha):
    player = guest(asha).player
    for _ in range(60):
        exporting.DOWNLOADS.spend(player.pk)
    assert asha.get("/accounts/data/").status_code == 429


@pytest.mark.parametrize("path", ["/accounts/", "/accounts/data/"])
def test_the_queries_do_not_grow_with_the_history(asha, person, path):
    give_up(registered(asha).start())
    before = queries(asha, path)
    for seed in range(3):
        give_up(asha.start(suits=1, seed=str(seed)))
        person().start(challenge=asha.challenge(seats=2)["code"])
    assert queries(asha, path) == before


def test_the_account_pages_are_wholly_in_hindi(asha, bala, settings):
    settings.SENDS_MAIL = True
    registered(asha, "राहुल").cookies.pop("messages")
    guest(bala, "प्रिया")
    public = ["/accounts/login/", "/accounts/register/", "/accounts/reset/", "/accounts/reset/sent/"]
    for who, paths in ((asha, OWN_PAGES), (bala, ["/accounts/", "/accounts/delete/", *public])):
        for path in paths:
            assert Page(who.get(path, headers=HINDI)).english_words == set(), path
