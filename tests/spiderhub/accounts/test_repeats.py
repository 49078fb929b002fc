"""A POST that is sent again. `test_lost_replies.py` tries every route."""

from contextvars import copy_context
from datetime import timedelta
from unittest import mock

import pytest
from django.db import OperationalError

from spiderhub.accounts import idempotency, sign_in_links
from spiderhub.accounts.models import IdempotencyRecord, NewGuest, Player, SignInLink
from spiderhub.challenges.models import Challenge, Invitation
from spiderhub.core import waiting
from spiderhub.play.models import Game
from spiderhub.players.deleting import delete_player
from tests.spiderhub.accounts.helpers import PASSWORD, ban, bot, guest, log_in, name_of, program, registered
from tests.spiderhub.accounts.lost_replies import KEY, browser, dropped, killed, post
from tests.spiderhub.people import give_up, refusal
from tests.spiderhub.threads import at_once, tabs

CHALLENGE = "/api/challenges", {"suits": 1}
CLUB = "/api/clubs", {"name": "Spiders", "suits": 1}


@pytest.mark.parametrize("headers", [{}, KEY], ids=["no key", "a key"])
def test_a_visitor_whose_first_reply_is_lost_gets_their_own_seat(asha, bala, headers):
    join = f"/api/challenges/{asha.challenge(seats=2, race=True)['code']}/join"
    with dropped(browser(bala)):
        post(bala, join, headers=headers)
    assert post(bala, join, headers=headers).status_code == 200
    assert set(Player.objects.all()) == {asha.player, bala.player}
    assert bala.player.seats.count() == 1


def test_without_a_key_two_requests_are_two_even_for_the_same_new_guest(asha):
    with dropped(browser(asha)):
        post(asha, *CHALLENGE, headers={})
    post(asha, *CHALLENGE, headers={})
    assert [each.host for each in Challenge.objects.all()] == [asha.player] * 2


@pytest.mark.parametrize("headers", [{}, KEY], ids=["no key", "a key"])
@pytest.mark.parametrize("change", ["cookie came back", "socket", "late", "browser", "body", "key", "ban"])
def test_nobody_else_takes_a_guest_over(person, asha, clock, connect, headers, change):
    [thief] = tabs(browser(asha), person, 1)
    game = post(asha, "/api/games", body := {"suits": 1, "daily": "today"}, headers).json()
    made = asha.player
    if change == "cookie came back":
        asha.get("/")
    elif change == "socket":
        connect(asha, game["socket"]).reply()
    elif change == "late":
        clock.shift(timedelta(minutes=5))
    elif change == "browser":
        thief = browser(person())
    elif change == "body":
        body = body | {"suits": 2}
    elif change == "key":
        headers = {"Idempotency-Key": "another"}
    else:
        ban(made, lifted=True)
    assert post(thief, "/api/games", body, headers).json()["id"] != game["id"]
    assert thief.player not in (made, None)


def test_a_challenge_that_is_sent_again_reaches_the_friend_once(asha, bala):
    guest(asha).player.friends.add(guest(bala, "Bala").player)
    first, second = (post(asha, "/api/challenges", {"suits": 1, "friend": "Bala"}) for _ in range(2))
    assert (first.json(), Invitation.objects.count()) == (second.json(), 1)
    assert [each.get("Idempotent-Replayed") for each in (first, second)] == [None, "true"]


def test_a_reply_that_was_cut_short_after_its_cookie_is_not_a_second_request(asha):
    assert post(browser(asha), *CHALLENGE).json()["code"] == post(asha, *CHALLENGE).json()["code"]


def test_a_key_is_of_one_player_and_one_request_and_lasts_a_day(asha, bala, person, clock):
    robo = bot(person())
    codes = [post(each, *CHALLENGE).json()["code"] for each in (guest(asha), guest(bala), robo)]
    assert len({*codes, post(asha, "/api/challenges", {"suits": 2}).json()["code"]}) == 4
    clock.shift(timedelta(hours=23))
    assert [post(each, *CHALLENGE).json()["code"] for each in (asha, bala, robo)] == codes
    clock.shift(timedelta(hours=1))
    assert post(asha, *CHALLENGE).json()["code"] not in codes
    assert (idempotency.forget_next(), idempotency.forget_next()) == (True, False)
    assert (IdempotencyRecord.objects.get().player, NewGuest.objects.count()) == (asha.player, 0)


def test_a_refusal_is_not_remembered(asha, bala):
    guest(asha), guest(bala, "Bala")
    body = {"suits": 1, "friend": "Bala"}
    assert refusal(post(asha, "/api/challenges", body)) == (403, "not_friends")
    asha.player.friends.add(bala.player)
    assert post(asha, "/api/challenges", body).status_code == 200


@pytest.mark.parametrize("key", ["x" * 256, "é"])
def test_a_key_that_is_not_short_ascii_is_refused(asha, key):
    assert refusal(post(asha, *CHALLENGE, headers={"Idempotency-Key": key})) == (400, "malformed")


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("lease", [timedelta(minutes=5), timedelta(0)], ids=["waiting", "overtaking"])
@pytest.mark.parametrize("is_visitor", [True, False], ids=["visitor", "player"])
def test_copies_that_are_in_flight_together_have_one_effect(person, asha, monkeypatch, is_visitor, lease):
    monkeypatch.setattr(idempotency, "LEASE", lease)
    copies = tabs(browser(asha) if is_visitor else guest(asha), person, 3)
    replies = at_once([lambda each=each: post(each, *CLUB) for each in copies])
    assert len({each.json()["id"] for each in replies}) == 1
    assert {each.player for each in copies} == {Player.objects.get()}


@pytest.mark.django_db(transaction=True)
def test_copies_with_no_key_make_one_guest(person, asha):
    copies = tabs(browser(asha), person, 3)
    at_once([lambda each=each: each.post("/friends/begin/") for each in copies])
    assert {each.player for each in copies} == {Player.objects.get()}


def test_a_copy_waits_for_the_first_without_a_thread(asha, monkeypatch):
    monkeypatch.setattr(idempotency, "LEASE", timedelta(hours=1))
    post(guest(asha), *CLUB)
    reply = IdempotencyRecord.objects.get().reply
    IdempotencyRecord.objects.update(reply="")
    context = copy_context()
    context.run(waiting.current.set, run := waiting.Request())
    assert (context.run(post, asha, *CLUB).status_code, bool(run.pending)) == (503, True)
    IdempotencyRecord.objects.update(reply=reply)
    assert context.run(post, asha, *CLUB)["Idempotent-Replayed"] == "true"


def test_a_reply_that_cannot_be_stored_is_still_sent(asha, clock):
    with mock.patch.object(idempotency, "store", side_effect=OperationalError):
        club = post(guest(asha), *CLUB).json()["id"]
    clock.shift(idempotency.LEASE)
    assert post(asha, *CLUB).json()["id"] == club


def test_no_secret_is_stored(asha, bala):
    registered(asha)
    log_in(browser(bala), idempotency_key="a key")
    link, token = post(asha, "/api/me/link").json()["url"], post(asha, "/api/me/token").json()["token"]
    stored = ascii(list(IdempotencyRecord.objects.values()))
    secrets = [PASSWORD, token, link.split("/")[-2], bala.cookies["sessionid"].value, *KEY.values()]
    assert (IdempotencyRecord.objects.count(), [each for each in secrets if each in stored]) == (3, [])
    assert post(asha, "/api/me/token").json()["token"] == token
    assert refusal(post(program(token), "/api/me/link")) == (403, "forbidden")


def test_a_request_follows_a_merged_guest_and_goes_with_a_deleted_player(asha, bala):
    registered(asha)
    code = post(guest(bala), *CHALLENGE).json()["code"]
    log_in(bala)
    assert post(bala, *CHALLENGE).json()["code"] == code
    delete_player(asha.player)
    assert not IdempotencyRecord.objects.exists()
    assert post(bala, *CHALLENGE).json()["code"] != code


@pytest.mark.parametrize("fields", [{}, {"idempotency_key": "a key"}], ids=["no key", "a key"])
@pytest.mark.parametrize("at", ["players.merging.merge", "players.leaving.hurry", "players.views.merges.auth.login"])
def test_a_sign_in_link_works_again_after_its_worker_is_killed(asha, bala, person, clock, at, fields):
    link = sign_in_links.path_of(sign_in_links.make(registered(asha).player))
    game = give_up(browser(bala).start())
    with killed(bala, clock, f"spiderhub.{at}"):
        bala.post(link, fields)
    assert browser(person()).post(link).status_code == 404
    assert bala.post(link, fields).status_code == 302
    assert (name_of(bala), SignInLink.objects.count()) == ("Asha", 0)
    holder = Game.objects.get(pk=game["id"]).player
    assert asha.player in (holder, holder.heir)
