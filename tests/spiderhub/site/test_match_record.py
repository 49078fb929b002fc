"""Matches have a record of their own, and are no part of a player's wins and losses."""

from spiderhub.challenges import finishing
from spiderhub.matches import verdicts
from tests.spiderhub.matches.helpers import arrive, beat, pair, play, read
from tests.spiderhub.pages import Page
from tests.spiderhub.people import RESIGN, act, give_up, win


def statistics(person):
    return person.fetch("/api/me/statistics")["suits"]["1"]


def listed(person, query=""):
    return [game.side.match_id for game in person.get(f"/me/?{query}").context["history"] if game.side]


def test_a_void_match_counts_for_nothing(asha, bala, clock):
    win(asha.start())
    before, match = statistics(asha), pair(asha, bala, clock)
    game = arrive(asha, match)
    clock.shift(finishing.ABSENT_AFTER)
    verdicts.void_for_the_absent()
    give_up(game)
    assert read(asha, match)["void"]
    assert statistics(asha) == before
    assert [listed(asha, f"outcome={outcome}") for outcome in ("won", "drawn", "lost")] == [[], [], []]
    assert "Match not counted" in Page(asha.get("/me/")).text
    assert listed(bala) == []


def test_a_match_is_won_drawn_or_lost_by_its_verdict_and_not_by_its_runs(asha, bala, person, clock):
    win(asha.start())
    won, lost = beat(asha, bala, clock), beat(bala, asha, clock)
    drawn = pair(asha, bala, clock)
    play(asha, drawn, 3), play(bala, drawn, 3)
    outcomes = [listed(asha, f"outcome={outcome}") for outcome in ("won", "drawn", "lost")]
    assert outcomes == [[won["code"]], [drawn["code"]], [lost["code"]]]

    beat(asha, bala, clock)
    found = statistics(asha)
    assert found["matches"] == {"won": 2, "drawn": 1, "lost": 1}
    assert (found["played"], found["won"], found["win_streak"]) == (1, 1, 1)
    for page in (asha.get("/me/"), person().get(asha.player.profile_url)):
        assert "Matches won 2 0 0 Matches drawn 1 0 0 Matches lost 1 0 0" in Page(page).text


def test_a_match_that_was_left_with_no_move_is_listed_as_lost(asha, bala, person, clock):
    match = pair(asha, bala, clock)
    act(arrive(bala, match), RESIGN)
    play(asha, match, 1)
    assert listed(bala) == listed(bala, "outcome=lost") == [match["code"]]
    assert statistics(bala)["matches"] == {"won": 0, "drawn": 0, "lost": 1}
    assert "Match lost" in Page(person().get(bala.player.profile_url)).text


def test_a_match_whose_rival_is_still_playing_is_not_lost(asha, bala, clock):
    match = pair(asha, bala, clock)
    arrive(bala, match), play(asha, match, 1)
    assert (listed(asha), listed(asha, "outcome=lost")) == ([match["code"]], [])
    assert (statistics(asha)["played"], statistics(asha)["matches"]["lost"]) == (0, 0)
