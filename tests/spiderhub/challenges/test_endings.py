"""Rematches, leaving, calling off and invitations: nobody is left waiting, or left out without a word."""

from datetime import datetime, timedelta
from functools import partial
from importlib import import_module

import pytest
from django.apps import apps
from django.utils import timezone

from spiderhub.challenges import finishing, seats
from spiderhub.challenges.models import Challenge
from tests.spiderhub.accounts.helpers import friend_link, guest
from tests.spiderhub.challenges.test_challenges import path
from tests.spiderhub.challenges.test_page import Seen, enter, post
from tests.spiderhub.pages import Page
from tests.spiderhub.people import DEAL, act, give_up, refusal
from tests.spiderhub.threads import at_once


@pytest.fixture(autouse=True)
def _friends(asha, bala):
    guest(bala, "Bala").post(friend_link(guest(asha, "Asha")), follow=True)


def names(challenge):
    return [person["name"] for person in challenge["entries"] + challenge["waiting"]]


def text(person, page="/"):
    return Page(person.get(page)).text


def played(asha, bala, clock, **terms):
    challenge = asha.challenge(**{"seats": 2} | terms)
    if challenge["race"]:
        post(bala, challenge, "join"), post(asha, challenge, "start")
        clock.shift(seats.COUNTDOWN)
    for player in (asha, bala):
        give_up(enter(player, challenge))
    return challenge


@pytest.mark.parametrize("race", [False, True])
def test_both_who_press_rematch_are_seated_on_the_same_terms(asha, bala, clock, race):
    challenge = played(asha, bala, clock, race=race, hours=3)
    first, second = post(bala, challenge, "rematch"), post(asha, challenge, "rematch")
    assert (second["code"], names(second), second["seats"], second["race"]) == (
        first["code"],
        ["Bala", "Asha"],
        2,
        race,
    )
    assert round((datetime.fromisoformat(second["closes_at"]) - timezone.now()) / timedelta(hours=1)) == 3


@pytest.mark.django_db(transaction=True)
def test_two_who_press_rematch_at_the_same_moment_meet_in_one(asha, bala, clock):
    race = played(asha, bala, clock, race=True)
    first, second = at_once([partial(post, player, race, "rematch") for player in (asha, bala)])
    assert (second["code"], sorted(names(asha.fetch(path(first))))) == (first["code"], ["Asha", "Bala"])


def test_a_rematch_keeps_a_players_seat_from_strangers_until_they_decline(asha, bala, person, clock):
    again, stranger = post(asha, played(asha, bala, clock, race=True), "rematch"), person()
    assert (refusal(stranger.send(path(again, "join"))), Seen(stranger, again).stage) == (
        (409, "challenge_full"),
        "full",
    )
    post(bala, again, "decline")
    assert len(names(post(stranger, again, "join"))) == 2


def test_a_rematch_that_went_ahead_without_someone_gives_way_to_another(asha, bala, clock):
    race = played(asha, bala, clock, race=True)
    alone = post(asha, post(asha, race, "rematch"), "start")
    again = post(bala, race, "rematch")
    assert again["code"] != alone["code"]
    assert names(post(asha, race, "rematch")) == ["Bala", "Asha"]


def test_a_stored_challenge_gets_the_hours_that_its_deadline_still_shows(asha, bala, clock):
    whole, cut_short = asha.challenge(hours=3), played(asha, bala, clock, hours=24)
    Challenge.objects.update(hours=72)
    import_module("spiderhub.challenges.migrations.0003_terms_and_answers").recover_hours(apps, None)
    assert dict(Challenge.objects.values_list("pk", "hours")) == {whole["code"]: 3, cut_short["code"]: 72}


@pytest.mark.parametrize("room", [2, 200])
@pytest.mark.parametrize("removed", [False, True])
def test_a_rematch_invites_a_player_unless_they_removed_its_host(asha, bala, clock, room, removed):
    challenge = played(asha, bala, clock, seats=room)
    if removed:
        asha.post("/friends/remove/", {"friend": "Bala"})
    again = post(bala, challenge, "rematch")
    assert (again["url"] in Page(asha.get("/friends/")).links) != removed


def test_removing_a_friend_withdraws_their_invitation(asha, bala):
    asha.challenge(friend="Bala")
    bala.post("/friends/remove/", {"friend": "Asha"})
    assert "Asha’s challenge" not in text(bala).replace(" ’", "’")


def test_someone_who_leaves_a_lobby_frees_their_seat_and_may_come_back(asha, bala):
    post(bala, race := asha.challenge(race=True, seats=2), "join")
    for _ in range(2):
        left = post(bala, race, "leave")
        assert (names(left), left["free_seats"]) == (["Asha"], 1)
    assert "Bala Not playing" in Seen(asha, race).text
    assert race["url"] not in Page(bala.get("/")).links
    assert names(post(bala, race, "join")) == ["Asha", "Bala"]
    assert "Not playing" not in Seen(asha, race).text
    post(asha, race, "start")
    assert refusal(bala.send(path(race, "leave"))) == refusal(asha.send(path(race, "end"))) == (409, "under_way")


def test_a_lobby_that_everyone_leaves_is_over(asha):
    assert not post(asha, asha.challenge(race=True), "leave")["open"]


def test_leaving_does_not_bring_back_a_seat_that_the_host_gave_up(asha, bala, clock):
    challenge = played(asha, bala, clock, seats=3)
    again = post(asha, challenge, "rematch")
    post(bala, challenge, "rematch"), give_up(enter(asha, again)), post(asha, again, "close")
    assert not post(bala, again, "leave")["open"]


def test_the_host_calls_off_a_lobby(asha, bala):
    post(bala, race := asha.challenge(race=True), "join")
    assert refusal(bala.send(path(race, "end"))) == (403, "not_host")
    assert [post(asha, race, "end")["open"] for _ in range(2)] == [False, False]
    assert "closed before anyone started it" in Seen(bala, race).text


@pytest.mark.parametrize("moved", [False, True])
def test_a_racer_who_never_moved_is_waited_for_only_two_minutes(asha, bala, clock, moved):
    post(bala, race := asha.challenge(race=True), "join")
    post(asha, race, "start")
    clock.shift(seats.COUNTDOWN)
    give_up(enter(asha, race))
    act(enter(bala, race), *[DEAL] * moved)
    finishing.finish_next()
    assert asha.fetch(path(race))["open"]
    clock.shift(finishing.ABSENT_AFTER)
    finishing.finish_next()
    now = bala.fetch(path(race))
    [theirs] = [entry["status"] for entry in now["entries"] if entry["you"]]
    assert (now["open"], theirs) == ((True, "playing") if moved else (False, "expired"))


def test_an_invitation_is_counted_on_every_page_and_its_refusal_is_shown_to_the_host(asha, bala):
    challenge = asha.challenge(friend="Bala")
    assert ("1 invitation" in text(bala, "/guide/"), "Bala Invited" in Seen(asha, challenge).text) == (True, True)
    assert Seen(bala, challenge).offers == ["decline"]
    post(bala, challenge, "decline")
    assert "invitation" not in text(bala)
    assert "Bala Not playing" in Seen(asha, challenge).text
    assert all("Someone has declined" in text(asha, page) for page in ("/", "/friends/"))


def test_both_sides_are_told_of_an_invitation_whose_seat_was_given_up(asha, bala):
    post(asha, challenge := asha.challenge(friend="Bala"), "close")
    assert "Bala Invited, but did not get a seat" in Seen(asha, challenge).text
    assert "You were invited, but" in Seen(bala, challenge).text
    assert ("Invitations that you missed" in text(bala, "/friends/"), "1 invitation" in text(bala)) == (True, False)
    assert bala.post("/friends/decline/", {"challenge": challenge["code"]}).status_code == 302
    assert "missed" not in text(bala, "/friends/")


def test_a_host_can_ask_to_be_stopped_if_they_have_played_the_seed(asha):
    assert asha.challenge(seed="diwali", unplayed=True)["entries"] == []
    give_up(asha.start(suits=1, seed="diwali"))
    assert refusal(asha.send("/api/challenges", suits=1, seed="Diwali", unplayed=True)) == (409, "already_played")
    assert len(asha.challenge(seed="diwali")["entries"]) == 1
