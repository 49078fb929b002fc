"""Requests that arrive together, each on a thread and a connection of its own."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
from django.db import connection, transaction

from spiderhub.challenges.models import Challenge, Seat
from spiderhub.core import locks
from spiderhub.deals import stock
from spiderhub.deals.models import Deal
from spiderhub.leaderboards import updates
from spiderhub.leaderboards.models import Tally
from spiderhub.play.models import Game
from tests.server import PATIENCE
from tests.spiderhub.people import give_up, post_all
from tests.spiderhub.threads import at_once, tabs

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.mark.parametrize("race", [False, True])
def test_the_last_seat_goes_to_one(asha, person, race):
    code, others = asha.challenge(seats=2, race=race)["code"], [person() for _ in range(5)]
    others[0].start(), others[1].start()
    path = f"/api/challenges/{code}/join" if race else "/api/games"
    replies = at_once([partial(other.send, path, challenge=code) for other in others])
    assert sorted(reply.json().get("code") == "challenge_full" for reply in replies) == [False] + [True] * 4
    assert Seat.objects.count() == 2


def test_one_person_starting_a_deal_many_times_gets_one_game(asha, person):
    asha.start(suits=2, daily="today")
    games = at_once([tab.start for tab in tabs(asha, person, 5)])
    assert {(game["id"], game["ranked"]) for game in games} == {(Game.objects.get(deal__suits=1).pk, True)}
    assert Deal.objects.filter(suits=1).count() == 1


def test_no_deal_in_stock_is_given_twice(person):
    while stock.prepare_next():
        pass
    assert len({game["deal"]["id"] for game in at_once([partial(person().start, suits=1) for _ in range(5)])}) == 5


def test_the_last_two_to_finish_close_the_challenge(asha, bala):
    code = asha.challenge(seats=2)["code"]
    at_once([partial(give_up, player.start(challenge=code)) for player in (asha, bala)])
    assert not Challenge.objects.get().is_open


def test_workers_that_sweep_together_post_each_result_once(person):
    games = [give_up(person().start()) for _ in range(4)]
    at_once([post_all] * 4)
    assert sum(tally.count for tally in Tally.objects.filter(board=games[0]["deal"]["id"])) == 4


def test_a_player_whose_result_is_being_posted_holds_up_nobody_elses(asha, bala):
    give_up(asha.start()), give_up(bala.start())
    held = asha.player
    with ThreadPoolExecutor(1) as thread:
        with transaction.atomic():
            locks.player(held)
            posted = thread.submit(updates.post_next)
            # SQLite has one lock for everything.
            if connection.vendor == "postgresql":
                posted.result(PATIENCE)
                assert Game.objects.get(board_due=True).player == held
        thread.submit(post_all).result(PATIENCE)
        thread.submit(lambda: connection.close()).result()
    assert not Game.objects.filter(board_due=True).exists()
