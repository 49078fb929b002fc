"""Every page calls a deal by the same name."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.spiderhub.matches import helpers as matches
from tests.spiderhub.pages import Page
from tests.spiderhub.people import DEAL, act, give_up
from tests.spiderhub.tournaments import helpers as tournaments


def a_match(asha, bala, clock):
    match = matches.pair(asha, bala, clock)
    matches.play(bala, match, 1)
    return matches.play(asha, match, 2)


def a_round(asha, bala, clock):
    tournament = tournaments.hold(asha)
    bala.do(tournaments.path(tournament, "join"), name="Bala")
    code = tournaments.begin(asha, tournament, clock)
    tournaments.play(bala, code, 1)
    return tournaments.play(asha, code, 2)


@pytest.mark.parametrize(("played", "name"), [(a_match, "Match"), (a_round, "Round 1")])
def test_a_matchs_or_a_rounds_pages_call_it_neither_a_challenge_nor_a_race(asha, bala, clock, played, name):
    game = played(asha, bala, clock)
    deal, practice = game["deal"]["url"], act(asha.start(deal=game["deal"]["id"]), DEAL)
    for path in (
        game["url"],
        f"{game['url']}replay/",
        f"{game['url']}review/",
        practice["url"],
        deal,
        f"{deal}solution/",
    ):
        page = asha.get(path, follow=True)
        assert name in re.search("<title.*?</title>", page.text)[0], path
        assert re.findall("Challenge deal|(?:in|to) the race", Page(page).text) == [], path
    for path in ("/", "/me/"):
        text = Page(asha.get(path)).text
        assert (f"{name} · One suit" in text or f"{name} One suit" in text, "Challenge deal" in text) == (True, False)


def test_a_seed_stays_text_in_a_title_and_a_heading(asha):
    game = give_up(asha.start(suits=1, seed="<i>r&d</i>"))
    for path in (game["url"], f"{game['url']}replay/", game["deal"]["url"]):
        page = asha.get(path).text
        assert "&lt;i&gt;r&amp;d&lt;/i&gt;" in re.search("<title.*?</title>", page)[0]
        assert "<i>r" not in page


def test_a_list_names_its_private_deals_in_one_query(asha):
    def queries_after_another():
        give_up(asha.start(challenge=asha.challenge()["code"]))
        with CaptureQueriesContext(connection) as queries:
            assert "Challenge deal" in asha.get("/me/").text
        return len(queries)

    assert queries_after_another() == queries_after_another()
