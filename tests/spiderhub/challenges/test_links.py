"""A link for a group: whom each player beat, the rematch and the free seats, all while it is still open."""

import re
from functools import partial

import pytest

from spiderhub.accounts.house_bots import NAMES
from spiderhub.accounts.models import Player
from spiderhub.challenges import seats
from spiderhub.challenges.models import Challenge
from tests.spiderhub.accounts.helpers import MARKUP, friend_link, guest
from tests.spiderhub.challenges.test_challenges import path
from tests.spiderhub.challenges.test_page import Prose, Seen, enter, post
from tests.spiderhub.pages import HINDI, Page
from tests.spiderhub.people import DEAL, act, give_up, refusal, win
from tests.spiderhub.threads import at_once


@pytest.fixture
def link(asha, bala):
    guest(bala, "Bala")
    return guest(asha, "Asha").challenge()


def said(page):
    return page.text.replace(" .", ".").replace(" ,", ",")


def placing(person, game):
    return person.fetch(f"/api/games/{game['id']}")["challenge"]


def invited_to(person, challenge):
    return person.player.invitations.filter(challenge=challenge["code"], declined=False).exists()


def test_two_who_have_finished_are_told_who_won_while_it_is_open(link, asha, bala, person):
    win(enter(asha, link))
    act(enter(person(), link), DEAL)
    game = enter(bala, link)
    act(game, DEAL)
    assert ("You beat" in Seen(asha, link).text, "rematch" in Seen(asha, link).offers) == (False, False)
    give_up(game)
    assert asha.fetch(path(link))["open"]
    for player, verdict in ((asha, "You beat Bala."), (bala, "Asha beat you.")):
        for page in (Seen(player, link), Page(player.get("/friends/")), Page(player.get("/"))):
            assert verdict in said(page)
        assert "rematch" in Seen(player, link).offers


def test_the_winner_is_named_at_the_close_and_the_list_leads_to_the_comparison(link, asha, bala, person):
    won, lost = win(enter(asha, link)), give_up(enter(bala, link))
    post(asha, link, "close")
    for page in (Seen(bala, link), Seen(person(), link), listed := Page(bala.get("/friends/"))):
        assert "Asha won." in said(page)
    assert (compare := f"/games/{lost['id']}/compare/{won['id']}/") in listed.links
    assert bala.get(compare).status_code == 200


def test_a_crowd_is_counted_and_equals_draw(link, asha, bala, person):
    win(enter(asha, link)), give_up(enter(bala, link))
    for name in ("Chitra", "Dev", "Esha"):
        give_up(enter(guest(person(), name), link))
    assert re.search(r"You beat \w+, \w+ and 2 others\.", said(Seen(asha, link)))
    drawn = re.search(r"Asha beat you\. You drew with (\w+), (\w+) and (\w+)\.", said(Seen(bala, link)))
    assert sorted(drawn.groups()) == ["Chitra", "Dev", "Esha"]


def test_a_banned_player_leaves_every_verdict_and_a_name_stays_text(link, asha, bala, person):
    win(enter(asha, link)), give_up(enter(bala, link)), give_up(enter(guest(person(), MARKUP), link))
    Player.objects.filter(username="Bala").update(is_active=False)
    for page in (Seen(asha, link), Page(asha.get("/friends/"))):
        assert (f"You beat {MARKUP}." in said(page), page.find("img", src="x")) == (True, [])


def test_friends_see_their_tally(link, asha, bala):
    bala.post(friend_link(asha))
    win(enter(asha, link)), give_up(enter(bala, link))
    for page in (Seen(asha, link), Page(asha.get("/friends/"))):
        assert "Your tally: You 1, Bala 0" in said(page)


def test_free_seats_are_counted_only_when_they_are_few_and_ones_own_to_take(link, asha, bala, person):
    assert "seats free" not in Seen(bala, link).text
    duel = asha.challenge(seats=2)
    assert "1 seat free" in Seen(bala, duel).text
    give_up(enter(asha, duel)), give_up(enter(bala, duel))
    again = post(asha, duel, "rematch")
    assert ["seat free" in Seen(each, again).text for each in (bala, person())] == [True, False]


def test_the_hosts_result_gives_up_the_free_seats_and_cuts_off_no_game(link, asha, bala):
    act(game := enter(bala, link), DEAL)
    won = win(enter(asha, link))
    assert placing(asha, won)["can_close"]
    assert Page(asha.get(won["url"])).find("button", **{"data-do": path(link, "close")})
    assert (post(asha, link, "close")["open"], placing(asha, won)["can_close"]) == (True, False)
    give_up(game)
    assert Seen(bala, link).unsealed


def test_nobody_else_is_offered_the_free_seats(link, asha, bala):
    win(enter(asha, link))
    assert (placing(bala, give_up(enter(bala, link)))["can_close"], Seen(bala, link).offers) == (False, ["rematch"])


def test_a_rematch_of_an_open_link_is_one_for_all_and_waits_for_a_latecomer(link, asha, bala, person):
    win(enter(asha, link)), give_up(enter(bala, link))
    again = post(bala, link, "rematch")
    assert (again["seats"], invited_to(asha, again), post(bala, link, "rematch")["code"]) == (200, True, again["code"])
    assert (again["url"] in Seen(bala, link).links, Seen(bala, link).offers) == (True, [])
    give_up(enter(late := person(), link))
    assert "Join the rematch" in Seen(late, link).text
    assert post(late, link, "rematch")["code"] == again["code"]


def test_a_latecomer_is_not_told_to_join_a_rematch_that_takes_nobody(link, asha, bala, person):
    win(enter(asha, link)), give_up(enter(bala, link))
    post(bala, again := post(bala, link, "rematch"), "close")
    give_up(enter(late := person(), link))
    assert ("rematch" in Seen(late, link).text, Seen(late, link).offers) == (False, ["rematch"])
    assert post(late, link, "rematch")["code"] != again["code"]


@pytest.mark.django_db(transaction=True)
def test_two_who_ask_at_once_on_different_terms_meet_in_one_rematch(link, asha, bala):
    win(enter(asha, link)), give_up(enter(bala, link))
    first, second = at_once(
        [partial(post, asha, link, "rematch?strict=true"), partial(post, bala, link, "rematch?strict=false")]
    )
    assert (first["code"], first["strict"]) == (second["code"], second["strict"])


@pytest.mark.parametrize("was", [False, True])
def test_whoever_asks_first_chooses_whether_the_rematch_is_strict(asha, was):
    challenge = asha.challenge(strict=was)
    assert refusal(asha.send(path(challenge, "rematch?strict=perhaps"))) == (400, "malformed")
    assert post(asha, challenge, f"rematch?strict={not was}".lower())["strict"] != was


def test_a_stranger_cannot_keep_inviting_someone_who_has_declined(link, asha, bala):
    win(enter(asha, link)), give_up(enter(bala, link))
    post(asha, again := post(bala, link, "rematch"), "decline")
    for _ in range(2):
        post(bala, again, "end")
        again = post(bala, link, "rematch")
        assert not invited_to(asha, again)
    assert post(asha, link, "rematch")["code"] == again["code"]


def test_a_player_can_make_the_host_a_friend_and_strangers_stay_strangers(link, asha, bala, person):
    def form():
        return Seen(bala, link).find("input", name="challenge", value=link["code"])

    give_up(enter(other := person(), link))
    game = enter(bala, link)
    assert not form()
    give_up(game)
    assert form()
    bala.post("/friends/sender/", {"challenge": link["code"]})
    post(bala, link, "rematch"), post(other, link, "rematch")
    assert (list(bala.player.friends.all()), other.player.friends.exists(), form()) == ([asha.player], False, [])


def test_a_house_bot_has_a_hindi_name_on_pages_and_its_own_in_the_api(asha, clock):
    race = asha.challenge(race=True)
    for page in (race["url"], "/ratings/"):
        text = Prose(asha.get(page, headers=HINDI)).text
        assert ("बुनकर" in text, [name for name in NAMES.values() if name in text]) == (True, [])
    asha.do(path(race, "bot"), level=3), post(asha, race, "start")
    clock.shift(seats.COUNTDOWN)
    [bot] = [each for each in asha.get(path(race), headers=HINDI).json()["entries"] if each["level"]]
    assert bot["name"] == "Weaver (bot)"


def test_reserving_the_last_seat_with_a_result_in_hand_closes_the_challenge(asha, bala):
    for each in (asha, bala):
        give_up(each.start(suits=1, seed="mango"))
    challenge = Challenge.objects.by_code(asha.challenge(seed="mango", seats=2)["code"])
    seats.reserve(challenge, bala.player)
    assert Challenge.objects.get(pk=challenge.pk).finished_at
