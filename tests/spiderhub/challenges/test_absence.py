"""After a shared start, someone who has gone is not waited for, and someone who is thinking is."""

from datetime import timedelta

import pytest
from django.utils import timezone

from spiderhub.challenges import finishing, seats
from spiderhub.challenges.models import Seat
from tests.server import eventually
from tests.spiderhub.challenges.test_challenges import path
from tests.spiderhub.challenges.test_page import post
from tests.spiderhub.matches.helpers import against_a_bot, arrive, let_bots_play, own, pair, play
from tests.spiderhub.people import DEAL, UNDO, act, differences, give_up


def after(minutes, clock):
    """The sweep looks once a minute."""
    for _ in range(minutes):
        clock.shift(timedelta(minutes=1))
        finishing.finish_next()


@pytest.fixture
def race(asha, bala, clock):
    post(bala, race := asha.challenge(race=True), "join")
    post(asha, race, "start")
    clock.shift(seats.COUNTDOWN)
    return race


def test_a_racer_who_makes_one_move_and_leaves_is_waited_for_four_minutes(asha, bala, race, clock):
    act(arrive(bala, race), DEAL), give_up(arrive(asha, race))
    after(3, clock)
    assert asha.fetch(path(race))["open"]
    after(1, clock)
    assert not asha.fetch(path(race))["open"]
    assert (own(bala, race)["status"], own(bala, race)["place"], differences()) == ("expired", 1, [])


def test_a_rival_who_takes_a_matchs_cards_and_leaves_loses_it(asha, bala, clock):
    arrive(bala, match := pair(asha, bala, clock)), play(asha, match, 1)
    after(4, clock)
    assert (own(asha, match)["result"], own(bala, match)["rating_change"] < 0, differences()) == ("won", True, [])


def test_a_move_begins_the_wait_again(asha, bala, race, clock):
    game = act(arrive(bala, race), DEAL)
    give_up(arrive(asha, race))
    after(3, clock), act(game, UNDO), after(3, clock)
    assert asha.fetch(path(race))["open"]
    after(1, clock)
    assert not asha.fetch(path(race))["open"]


def test_nobody_is_cut_off_while_nobody_waits(asha, bala, race, clock):
    act(arrive(bala, race), DEAL), act(arrive(asha, race), DEAL)
    after(10, clock)
    assert [entry["status"] for entry in asha.fetch(path(race))["entries"]] == ["playing"] * 2


def test_a_house_bot_waits_for_as_long_as_the_match_lasts(asha, clock, monkeypatch):
    play(asha, match := against_a_bot(asha, clock), 1, resign=False)
    let_bots_play(monkeypatch, 1)
    after(10, clock)
    assert own(asha, match)["status"] == "playing"


@pytest.mark.parametrize("actions", [[], [DEAL]], ids=["before a move", "after one"])
def test_a_player_whose_table_is_open_may_think_for_as_long_as_they_like(
    asha, bala, sit, race, clock, monkeypatch, actions
):
    monkeypatch.setattr("spiderhub.play.presence.HEARTBEAT_SECONDS", 0.05)
    give_up(arrive(asha, race))
    table, seat = sit(bala, act(arrive(bala, race), *actions)), Seat.objects.filter(player=bala.player)
    for _ in range(3):
        clock.shift(timedelta(minutes=5))
        eventually(seat.filter(seen_at__gt=timezone.now()).exists)
        finishing.finish_next()
    assert table.act(DEAL, len(actions))["status"] == "playing"


def test_after_an_outage_a_player_has_a_minute_to_reconnect(asha, bala, sit, race, clock):
    game = act(arrive(bala, race), DEAL)
    give_up(arrive(asha, race))
    clock.shift(timedelta(minutes=20))
    finishing.finish_next(), finishing.finish_next()
    table = sit(bala, game)
    after(1, clock)
    assert table.act(UNDO, 1)["status"] == "playing"
