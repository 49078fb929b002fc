"""A game that was played on from the end of the solution is no win."""

import re

import pytest

from tests.spiderhub.pages import Page
from tests.spiderhub.people import act, give_up, win, winning_line

PAST = {"suits": 1, "daily": "2026-12-01"}


@pytest.fixture
def game(asha):
    deal = asha.fetch("/api/dailies/2026-12-01")["deals"][0]
    line = winning_line({"deal": deal})
    return act(asha.start(deal=deal["id"], at=len(line) - 1), line[-1])


@pytest.mark.parametrize("path", ["/calendar/?day=2026-12-01", "/me/"])
def test_a_list_says_that_it_was_played_on(asha, game, path):
    page = Page(asha.get(path))
    assert ("Played on to the end" in page.text, bool(re.search(r"Won in \d", page.text))) == (True, False)
    assert not page.find("li", **{"class": "daily won"}) + page.find("span", **{"class": "score"})


def test_it_is_not_shared_or_listed_as_a_win(asha, game):
    summary = asha.fetch(f"/api/games/{game['id']}")
    assert (summary["share"], summary["played_on"]) == (None, True)
    assert not asha.get("/me/?outcome=won").context["history"]


def test_its_result_says_so_and_a_real_win_on_the_deal_does_not(asha, bala, game):
    tables = [asha.get(game["url"]).text, bala.get(win(bala.start(**PAST))["url"]).text]
    assert ["Played on to the end" in each for each in tables] == [True, False]


def test_it_does_not_hide_a_game_from_the_start(asha, game):
    give_up(asha.start(**PAST))
    assert "0 runs, 0 turned" in Page(asha.get("/calendar/?day=2026-12-01")).text
