import pytest

from spiderhub.accounts import friends
from spiderhub.accounts.models import Player
from spiderhub.challenges.models import Challenge
from spiderhub.core.errors import Refused
from spiderhub.play.models import Game
from spiderhub.players.deleting import delete_player
from spiderhub.players.merging import absorb_guest
from tests.spiderhub.people import DEAL, act, give_up, win


def test_an_account_takes_a_guests_games_seats_and_friends_and_keeps_its_own_ranked_game(asha, bala, person):
    kept, doubled = give_up(asha.start()), win(bala.start())
    moved = win(bala.start(suits=2, daily="today"))
    challenge, friend = bala.challenge(seats=3), person()
    friend.start(challenge=challenge["code"])
    assert asha.board(kept)["total"] == 2

    absorb_guest(asha.player, bala.player)
    assert bala.player is None
    ranked = dict(asha.player.games.values_list("pk", "ranked"))
    assert ranked == {kept["id"]: True, doubled["id"]: False, moved["id"]: True}
    assert [entry["game"] for entry in asha.board(kept)["entries"]] == [kept["id"]]
    assert asha.board(moved)["you"]["status"] == "won"
    assert [asha.fetch(f"/api/leaderboards/all/{suits}")["you"]["points"] for suits in (1, 2)] == [10, 190]
    assert list(asha.player.friends.all()) == [friend.player]
    assert (
        asha.fetch(f"/api/challenges/{challenge['code']}")["waiting"][0].items() >= {"you": True, "host": True}.items()
    )


def test_two_seats_of_one_person_become_one_and_the_challenge_can_close(asha, bala):
    code = asha.challenge(seats=2)["code"]
    give_up(asha.start(challenge=code))
    act(bala.start(challenge=code), DEAL)
    absorb_guest(asha.player, bala.player)
    after = asha.fetch(f"/api/challenges/{code}")
    assert (after["open"], len(after["entries"]), asha.player.friends.count()) == (False, 1, 0)


def test_a_guests_open_socket_cannot_play_on_for_the_account(asha, bala, sit):
    asha.start(suits=2, daily="today")
    game = bala.start()
    socket = sit(bala, game)
    absorb_guest(asha.player, bala.player)
    assert socket.close_code() == 4401
    assert sit(asha, game).act(DEAL, 0)["seq"] == 1


def test_an_account_is_never_absorbed(asha, bala):
    asha.start()
    game = win(bala.start())
    Player.objects.update(is_guest=False)
    absorb_guest(asha.player, bala.player)
    assert bala.board(game)["you"]["game"] == game["id"]


def test_a_deleted_host_leaves_the_boards_and_nobody_waits_for_them(asha, bala):
    daily = win(asha.start())
    code = asha.challenge(seats=2)["code"]
    give_up(bala.start(challenge=code))
    assert bala.board(daily)["total"] == 1
    delete_player(asha.player)
    assert (bala.board(daily)["total"], Game.objects.count(), Challenge.objects.get().is_open) == (0, 1, False)


def test_friends_are_mutual_and_bounded_on_both_sides(db, monkeypatch):
    monkeypatch.setattr(friends, "MAX_FRIENDS", 1)
    one, two, three = (Player.objects.create_user(name) for name in ("एक", "दो", "तीन"))
    friends.befriend(one, two)
    friends.befriend(two, one)
    for pair, code in (
        ((one, three), "too_many_friends"),
        ((three, one), "too_many_friends"),
        ((one, one), "own_link"),
    ):
        with pytest.raises(Refused, match=code):
            friends.befriend(*pair)
    assert list(two.friends.all()) == [one]
