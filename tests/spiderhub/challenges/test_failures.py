"""A challenge that cannot be finished harms no move and no other challenge, and is tried again."""

from datetime import timedelta

import pytest
from django.db import connection

from spiderhub.challenges import finishing, results
from spiderhub.challenges.models import Challenge
from spiderhub.core.errors import Refused
from spiderhub.play import ending
from spiderhub.play.models import Game
from tests.spiderhub.challenges.test_challenges import path
from tests.spiderhub.challenges.test_page import enter
from tests.spiderhub.matches.helpers import own, pair, play, read
from tests.spiderhub.people import DEAL, act, differences, win


@pytest.fixture(params=["in Python", "in the database"])
def broken(request, monkeypatch):
    """The codes of the challenges whose finish fails once their results are written."""
    codes, store = set(), results.store

    def store_and_fail(challenge, rows):
        store(challenge, rows)
        if challenge.pk in codes:
            if request.param == "in Python":
                raise ZeroDivisionError
            connection.cursor().execute("SELECT * FROM no_such_table")

    monkeypatch.setattr(results, "store", store_and_fail)
    return codes


def unfinished():
    return set(Challenge.objects.unfinished().values_list("pk", flat=True))


def test_the_winning_move_is_stored_and_the_sweep_finishes_the_challenge_later(asha, broken, caplog):
    broken.add((challenge := asha.challenge(seats=1))["code"])
    game = win(enter(asha, challenge))
    assert asha.fetch(f"/api/games/{game['id']}")["status"] == "won"
    assert (asha.get(challenge["url"]).status_code, unfinished()) == (200, broken)
    assert "A challenge could not be finished" in caplog.text
    broken.clear()
    finishing.finish_next()
    assert (unfinished(), len(asha.fetch(path(challenge))["entries"]), differences()) == (set(), 1, [])


def test_the_rest_of_a_batch_of_expiries_is_stored(asha, clock, broken):
    challenges = [asha.challenge(hours=1) for _ in range(3)]
    for challenge in challenges:
        act(enter(asha, challenge), DEAL)
    broken.add(challenges[1]["code"])
    clock.shift(timedelta(hours=1))
    ending.expire_next()
    assert (Game.objects.overdue().count(), unfinished()) == (0, broken)


def test_those_that_keep_failing_do_not_fill_the_sweeps_batch(asha, clock, broken, monkeypatch):
    monkeypatch.setattr(finishing, "BATCH", 1)
    asha.challenge(hours=1)
    broken.add(asha.challenge(hours=2)["code"])
    clock.shift(timedelta(hours=2))
    assert [finishing.finish_next() for _ in range(3)] == [True, True, False]
    assert unfinished() == broken


def test_a_match_whose_verdict_fails_is_rated_once_it_works(asha, bala, clock, monkeypatch):
    match = pair(asha, bala, clock)
    with monkeypatch.context() as patch:
        patch.setattr("spiderhub.matches.verdicts.score_of", lambda *places: 1 / 0)
        play(asha, match, 15), play(bala, match, 1)
        assert [entry["status"] for entry in read(asha, match)["entries"]] == ["resigned"] * 2
    finishing.finish_next()
    assert (unfinished(), own(asha, match)["rating_change"] > 0, differences()) == (set(), True, [])


def test_looking_up_a_code_keeps_the_querysets_filter(asha):
    code = asha.challenge()["code"]
    assert Challenge.objects.filter(race=False).by_code(code.upper()).pk == code
    with pytest.raises(Refused):
        Challenge.objects.filter(race=True).by_code(code)
