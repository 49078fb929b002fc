"""An open challenge keeps what was played in it, and its free seats, when a player logs in or is deleted."""

from datetime import timedelta

import pytest

from spiderhub.challenges import seats
from spiderhub.players.deleting import delete_player
from spiderhub.players.merging import merge
from tests.spiderhub.accounts.helpers import guest
from tests.spiderhub.challenges.test_challenges import path
from tests.spiderhub.challenges.test_page import Seen, enter, post
from tests.spiderhub.challenges.test_results import places
from tests.spiderhub.pages import Page
from tests.spiderhub.people import DEAL, RESIGN, act, differences, give_up, win, winning_line


@pytest.mark.parametrize("own_actions", [[DEAL], [DEAL, RESIGN]], ids=["left", "resigned"])
def test_a_guests_win_stays_the_entry_of_an_account_that_had_played_the_seed(asha, bala, person, own_actions):
    own = act(asha.start(suits=1, seed="mango"), *own_actions)
    challenge = bala.challenge(seed="mango", seats=2)
    won = win(enter(visitor := person(), challenge))
    merge(asha.player, visitor.player)
    assert places(asha, challenge, "game", "status", "you") == [(1, won["id"], "won", True)]
    assert Seen(asha, challenge).stage == "finished"
    assert "Waiting for you" not in Page(asha.get("/friends/")).text
    entered = [asha.fetch(f"/api/games/{game['id']}") for game in (won, own)]
    assert [(game["ranked"], bool(game["challenge"])) for game in entered] == [(False, True), (True, False)]
    give_up(enter(bala, challenge))
    assert "You beat " in Seen(asha, challenge).text
    assert differences() == []


def test_a_guests_game_in_play_goes_on_as_the_entry_and_its_end_closes_the_challenge(asha, bala, person):
    give_up(asha.start(suits=1, seed="mango"))
    give_up(enter(bala, challenge := bala.challenge(seed="mango", seats=2)))
    line = winning_line(game := enter(visitor := person(), challenge))
    act(game, *line[:5])
    merge(asha.player, visitor.player)
    assert enter(asha, challenge)["id"] == game["id"]
    act(game, *line[5:])
    assert asha.player.seats.get().challenge.finished_at
    assert (places(asha, challenge, "you"), differences()) == ([(1, True), (2, False)], [])


def test_logging_in_is_no_second_try_for_an_account_that_has_a_seat(asha, bala):
    own = give_up(enter(asha, challenge := asha.challenge(seed="mango", seats=3)))
    second = win(enter(bala, challenge))
    merge(asha.player, bala.player)
    assert places(asha, challenge, "game") == [(1, own["id"])]
    assert asha.player.games.by_id(second["id"]).hint_limit is None


def test_a_host_who_tried_their_own_link_as_a_guest_gets_the_friends_seat_back(asha, bala, person):
    challenge = asha.challenge(seats=2)
    give_up(enter(bala, challenge))
    merge(asha.player, bala.player)
    friend = person()
    assert Seen(friend, challenge).stage == "invited"
    win(enter(friend, challenge))
    assert places(friend, challenge, "you") == [(1, True), (2, False)]


def test_logging_in_does_not_bring_back_a_seat_that_the_host_gave_up(asha, bala):
    give_up(enter(asha, challenge := asha.challenge(seats=3)))
    act(enter(bala, challenge), DEAL), post(asha, challenge, "close")
    merge(asha.player, bala.player)
    assert not asha.fetch(path(challenge))["open"]


@pytest.mark.parametrize("race", [False, True])
@pytest.mark.parametrize(("actions", "place"), [([DEAL], 2), ([], None)], ids=["in mid-game", "with no move"])
def test_a_rival_who_deletes_their_account_is_beaten_as_a_former_player(asha, bala, clock, race, actions, place):
    challenge = asha.challenge(seats=2, race=race)
    if race:
        post(bala, challenge, "join"), post(asha, challenge, "start"), clock.shift(seats.COUNTDOWN)
    game = enter(asha, challenge)
    act(enter(bala, challenge), *actions)
    delete_player(bala.player)
    assert asha.fetch(path(challenge))["open"]
    win(game)
    assert places(asha, challenge, "former", "status") == [(1, False, "won"), (place, True, "expired")]
    assert ("You beat a former player." if place else "You came first!") in Seen(asha, challenge).text
    assert differences() == []


def test_a_host_who_is_deleted_before_playing_is_a_former_player(asha, bala):
    win(enter(bala, challenge := asha.challenge(seats=2)))
    delete_player(asha.player)
    assert places(bala, challenge, "former") == [(1, False), (None, True)]
    assert "You came first! Nobody else made a move." in Seen(bala, challenge).text


def test_a_deleted_players_seat_in_a_lobby_is_free_again(asha, bala):
    post(bala, race := asha.challenge(race=True, seats=2), "join")
    delete_player(bala.player)
    now = asha.fetch(path(race))
    assert (now["free_seats"], now["entries"]) == (1, [])


def test_a_rival_who_never_plays_loses_at_the_deadline(asha, bala, clock):
    win(enter(guest(bala, "Bala"), challenge := asha.challenge(seats=2, hours=1)))
    clock.shift(timedelta(hours=1))
    assert "Bala won. Nobody else made a move." in Seen(asha, challenge).text


def test_a_challenge_that_nobody_joined_says_so(asha, clock):
    win(enter(asha, challenge := asha.challenge(seats=2, hours=1)))
    clock.shift(timedelta(hours=1))
    assert "This challenge is over. Nobody else made a move." in Seen(asha, challenge).text
