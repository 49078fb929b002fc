"""How a match is decided, and what becomes of it when something goes wrong."""

from datetime import timedelta

import pytest

from spiderhub.challenges import bots, finishing
from spiderhub.challenges.models import PendingBotGame
from spiderhub.matches import verdicts
from tests.spiderhub.matches.helpers import (
    against_a_bot,
    arrive,
    ask,
    beat,
    let_bots_play,
    own,
    pair,
    play,
    rating_of,
    read,
)
from tests.spiderhub.people import DEAL, RESIGN, act, differences, post_all, win

TIME_UP = timedelta(minutes=16)


def bot_in(match):
    return next(entry for entry in match["entries"] if entry["bot"])


def test_whoever_gets_further_wins_what_the_other_loses(asha, bala, clock):
    match = beat(asha, bala, clock)
    winner, loser = read(asha, match)["entries"]
    assert (winner["you"], winner["result"], loser["result"]) == (True, "won", "lost")
    assert winner["rating"] - 1500 == winner["rating_change"] == -loser["rating_change"] > 0
    assert rating_of(asha) | {"name": ""} == {
        "rank": None,
        "name": "",
        "guest": True,
        "bot": False,
        "rating": winner["rating"],
        "provisional": True,
        "matches": 1,
    }


def test_time_does_not_count_so_equal_wins_draw(asha, bala, clock):
    match = pair(asha, bala, clock)
    win(arrive(asha, match))
    assert "rating" not in own(asha, match)
    clock.shift(timedelta(minutes=10))
    win(arrive(bala, match))
    entries = read(asha, match)["entries"]
    assert [(entry["place"], entry["result"], entry["rating_change"]) for entry in entries] == [(1, "drawn", 0)] * 2


def test_a_game_that_was_left_stands_as_it_was(asha, bala, clock):
    match = pair(asha, bala, clock)
    play(asha, match, 15, resign=False), play(bala, match, 1)
    clock.shift(TIME_UP)
    assert (own(asha, match)["status"], own(asha, match)["result"]) == ("expired", "won")


@pytest.mark.parametrize("actions", [[], [RESIGN]])
def test_once_sent_the_cards_making_no_move_loses(asha, bala, clock, actions):
    match = pair(asha, bala, clock)
    act(arrive(asha, match), *actions), act(arrive(bala, match), DEAL, RESIGN)
    clock.shift(timedelta(minutes=5))
    verdicts.void_for_the_absent(), finishing.finish_next()
    assert read(asha, match)["open"] == (not actions)
    clock.shift(TIME_UP)
    assert own(asha, match)["rating_change"] < 0


def test_a_socket_that_is_sent_the_cards_has_arrived(asha, bala, clock, sit):
    match = pair(asha, bala, clock)
    sit(asha, asha.start(challenge=match["code"]))
    play(bala, match, 1)
    clock.shift(TIME_UP)
    assert own(asha, match)["result"] == "lost"


@pytest.mark.parametrize("swept", [True, False])
def test_a_player_who_never_arrives_costs_nobody_a_point(asha, bala, clock, swept):
    match = pair(asha, bala, clock)
    game = play(asha, match, 3, resign=False)
    if swept:
        clock.shift(finishing.ABSENT_AFTER)
        verdicts.void_for_the_absent()
        assert (read(asha, match)["open"], read(asha, match)["void"]) == (True, True)
        # Too late to count.
        arrive(bala, match), act(game, RESIGN)
    clock.shift(TIME_UP)
    assert (read(asha, match)["unrated"], rating_of(asha), rating_of(bala)) == ("absent", None, None)
    assert differences() == []


def test_a_match_in_which_nobody_moves_is_void(asha, bala, clock):
    match = pair(asha, bala, clock)
    play(asha, match, 0), play(bala, match, 0)
    assert read(asha, match)["unrated"] == "no_moves"


def test_a_bots_game_is_shown_at_a_persons_pace_and_whole_once_the_person_has_finished(asha, clock, monkeypatch):
    match = against_a_bot(asha, clock)
    game = play(asha, match, 1, resign=False)
    let_bots_play(monkeypatch, None)
    post_all()
    assert asha.board(match, "bots=1")["total"] == asha.board(match)["total"] == 0
    early = bot_in(read(asha, match))
    clock.shift(timedelta(minutes=3))
    verdicts.void_for_the_absent(), finishing.finish_next()
    later = bot_in(read(asha, match))
    assert (early["status"], later["status"]) == ("playing", "playing")
    assert early["turned"] < later["turned"]
    act(game, RESIGN)
    last = bot_in(read(asha, match))
    assert (last["status"], last["result"], last["rating_change"], last["strict"]) == ("won", "won", 0, True)
    assert 3 * 60_000 < last["elapsed_ms"] < 15 * 60_000
    assert own(asha, match)["rating_change"] < 0
    assert len(asha.fetch(f"/api/games/{last['game']}/record")["actions"]) > last["moves"]
    assert differences() == []


def test_the_coach_itself_plays_as_the_bot(asha, clock):
    match = ask(asha, bot=1)
    clock.shift(timedelta(seconds=5))
    play(asha, match, 1)
    assert read(asha, match)["open"]
    assert bots.play_next()
    assert bot_in(read(asha, match))["moves"] > 10
    assert (own(asha, match)["result"], "rating" in own(asha, match), differences()) == ("lost", False, [])


def test_a_rated_matchs_bot_plays_before_one_that_was_chosen(asha, bala, clock):
    ask(bala, bot=5)
    against_a_bot(asha, clock)
    bots.play_next()
    assert PendingBotGame.objects.get().game.player.house_level == 5


def test_a_dead_workers_bot_game_is_taken_up_by_another(asha, clock, monkeypatch):
    match = against_a_bot(asha, clock)
    play(asha, match, 15)

    def die(*args):
        raise SystemExit

    monkeypatch.setattr("game.coach.autoplay", die)
    with pytest.raises(SystemExit):
        bots.play_next()
    assert not bots.play_next()
    clock.shift(bots.CLAIM_LASTS)
    let_bots_play(monkeypatch, 1)
    assert own(asha, match)["rating_change"] > 0


@pytest.mark.parametrize("tried", [True, False])
def test_a_match_whose_bot_could_not_be_computed_is_void(asha, clock, monkeypatch, tried):
    match = against_a_bot(asha, clock)
    play(asha, match, 15)
    monkeypatch.setattr("game.coach.autoplay", lambda deck, level: 1 / 0)
    if not tried:
        clock.shift(TIME_UP)
    while bots.play_next():
        pass
    assert (read(asha, match)["open"], read(asha, match)["unrated"], rating_of(asha)) == (False, "no_bot", None)
    assert (PendingBotGame.objects.exists(), differences()) == (False, [])
