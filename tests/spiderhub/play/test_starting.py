from datetime import timedelta

import pytest

from spiderhub.accounts.models import Player
from spiderhub.play import reviews
from spiderhub.play.models import Game
from tests.spiderhub.people import DEAL, RESIGN, act, give_up, refusal, win, winning_line

SEED = {"suits": 1, "seed": "mango"}


def test_a_guest_is_made_by_the_first_game_and_by_nothing_before_it(asha):
    assert asha.fetch("/api/me")["player"] is None
    asha.fetch("/api/dailies/today")
    assert refusal(asha.send("/api/games", suits=1, daily="2026-12-26")) == (404, "not_found")
    assert not Player.objects.exists()
    token = asha.cookies["csrftoken"].value
    asha.start()
    asha.start(**SEED)
    assert asha.fetch("/api/me")["player"] == {"name": Player.objects.get().username, "guest": True}
    assert asha.cookies["csrftoken"].value == token


def test_a_guest_who_keeps_playing_is_remembered_for_years(asha, clock):
    asha.start()
    for _ in range(3):
        clock.shift(timedelta(days=300))
        asha.start()
    assert Player.objects.count() == 1


def test_an_unfinished_game_is_resumed_and_a_later_one_is_practice(asha):
    first = act(asha.start(), DEAL)
    assert asha.start() == first
    act(first, RESIGN)
    second = asha.start()
    assert (first["ranked"], second["ranked"], second["deal"]) == (True, False, first["deal"])
    assert asha.start() == second != first


def test_no_way_into_a_deal_gives_a_second_ranked_game(asha, bala):
    first = give_up(asha.start(**SEED))
    doors = [
        SEED,
        {"suits": 1, "seed": " ＭＡＮＧＯ "},
        {"deal": first["deal"]["id"]},
        {"deal": first["deal"]["id"], "at": 0},
        {"game": first["id"], "at": 0},
        {"game": give_up(bala.start(**SEED))["id"], "at": 1},
        {"challenge": bala.challenge(seed="mango")["code"]},
        {"challenge": asha.challenge(game=first["id"])["code"]},
    ]
    for door in doors:
        again = act(asha.start(**door), RESIGN)
        assert (again["ranked"], again["deal"]["id"]) == (False, first["deal"]["id"]), door
    assert asha.player.games.filter(ranked=True).count() == 1


def test_a_past_daily_is_practice_even_before_it_closes(asha, clock):
    clock.move_to("2026-12-26 00:30Z")
    assert not asha.start(suits=1, daily="2026-12-25")["ranked"]
    assert not asha.start(suits=1, daily="2020-02-29")["ranked"]


def test_playing_on_copies_the_game_so_far_as_practice(asha):
    game = asha.start()
    line = winning_line(game)
    act(game, *line[:9])
    assert refusal(asha.send("/api/games", game=game["id"], at=5)) == (409, "ranked_unfinished")
    act(game, RESIGN)
    again = act(asha.start(game=game["id"], at=5), *line[5:])
    assert (again["ranked"], Game.objects.get(pk=again["id"]).status) == (False, "won")
    assert asha.board(game)["you"]["status"] == "resigned"


@pytest.mark.parametrize("past_the_end", [0, 1, 10**18])
def test_there_is_no_playing_on_from_the_end(asha, past_the_end):
    game = win(asha.start(**SEED))
    at = len(winning_line(game)) + past_the_end
    assert refusal(asha.send("/api/games", game=game["id"], at=at)) == (400, "bad_position")
    assert refusal(asha.send("/api/games", deal=game["deal"]["id"], at=at)) == (400, "bad_position")


def test_a_reviews_line_can_be_played_on(asha):
    game = asha.start(**SEED)
    act(game, *winning_line(game)[:-6], RESIGN)
    assert refusal(asha.send("/api/games", game=game["id"], at=1, review=True)) == (400, "bad_position")
    asha.fetch(f"/api/games/{game['id']}/review")
    reviews.queue.work_on_next()
    review = asha.fetch(f"/api/games/{game['id']}/review")
    again = act(asha.start(game=game["id"], at=review["last_winnable"] + 1, review=True), *review["line"][1:])
    assert Game.objects.get(pk=again["id"]).status == "won"
