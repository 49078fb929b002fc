"""What counts in a player's statistics."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from spiderhub.deals.models import Deal
from spiderhub.play.models import Game
from spiderhub.site.statistics import REMEMBERED_GAMES, Statistics
from spiderhub.site.trend import SHOWN, trend_of
from tests.spiderhub.people import DEAL, RESIGN, UNDO, act, give_up, win
from tests.spiderhub.site.rows import MINUTE, casual_rows


def counts(person, suits=1):
    found = person.fetch("/api/me/statistics")["suits"][str(suits)]
    return found["played"], found["won"], found["win_streak"], found["best_win_streak"]


def bests(person):
    found = person.fetch("/api/me/statistics")["suits"]["1"]
    return found["best_score"], found["fewest_moves"]


def test_a_visitor_has_no_games_and_is_not_made_a_guest(asha):
    nothing = {"played": 0, "won": 0, "win_streak": 0, "best_win_streak": 0, "strict_played": 0, "strict_won": 0}
    nothing |= dict.fromkeys(("win_rate", "best_score", "fewest_moves", "best_ms"))
    nothing["matches"] = {"won": 0, "drawn": 0, "lost": 0}
    assert asha.fetch("/api/me/statistics") == {"suits": dict.fromkeys("124", nothing)}
    assert asha.player is None


def test_a_game_that_can_still_be_finished_is_in_progress(asha):
    games = [act(asha.start(suits=1, seed=seed), DEAL) for seed in "ab"]
    win(asha.start(suits=1, seed="c"))
    assert counts(asha) == (1, 1, 1, 1)
    act(games[0], RESIGN)
    assert counts(asha) == (2, 1, 0, 1)


def test_a_daily_that_is_left_for_a_casual_game_is_lost_only_when_it_closes(asha, clock):
    act(asha.start(), DEAL)
    clock.shift(10 * MINUTE)
    casual_rows(asha.player, "WLLW")
    assert asha.fetch("/api/me/statistics")["suits"]["1"]["win_rate"] == 50
    clock.shift(timedelta(days=1))
    assert counts(asha) == (5, 2, 1, 1)


def test_a_game_with_no_move_is_nothing_and_one_that_ran_out_of_time_is_lost(asha, clock):
    asha.start(suits=1, seed="looked at")
    act(asha.start(suits=1, seed="resigned at once"), RESIGN)
    act(asha.start(), DEAL)
    assert counts(asha) == (0, 0, 0, 0)
    clock.shift(timedelta(days=1))
    assert counts(asha) == (1, 0, 0, 0)


def test_a_game_that_expires_breaks_the_streak_where_it_was_left(asha, clock):
    act(asha.start(), DEAL)
    clock.shift(MINUTE)
    win(asha.start(suits=1, seed="tea"))
    clock.shift(timedelta(days=1))
    assert counts(asha) == (2, 1, 1, 1)


def test_known_cards_and_the_middle_of_a_solution_count_for_nothing(asha):
    game = win(act(asha.start(suits=1, seed="tea"), DEAL, UNDO))
    par, line = game["deal"]["par"], Deal.objects.get(pk=game["deal"]["id"]).line
    win(asha.start(suits=1, seed="tea"))
    give_up(asha.start(suits=1, seed="tea"))
    act(asha.start(deal=game["deal"]["id"], at=len(line) - 1), line[-1])
    past = Deal.objects.get(pk=asha.fetch("/api/dailies/2026-12-01")["deals"][0]["id"])
    act(asha.start(deal=past.pk, at=len(past.line) - 1), past.line[-1])
    win(asha.start(deal=past.pk))
    assert (counts(asha), bests(asha)) == ((1, 1, 1, 1), (1299 - par, par + 1))


def test_a_first_game_on_a_past_daily_counts_and_a_struck_one_does_not(asha):
    win(asha.start(suits=1, daily="2026-12-01"))
    struck = win(asha.start())
    assert counts(asha) == (2, 2, 2, 2)
    Game.objects.filter(pk=struck["id"]).update(struck=True)
    win(asha.start())
    assert counts(asha) == (1, 1, 1, 1)


def test_a_casual_game_that_is_sent_late_falls_where_it_ended(asha, clock):
    win(asha.start(suits=1, seed="tea"))
    clock.shift(10 * MINUTE)
    between = timezone.now()
    clock.shift(10 * MINUTE)
    win(asha.start(suits=1, seed="coffee"))
    assert counts(asha) == (2, 2, 2, 2)
    deal = asha.fetch("/api/casual/deals?suits=1&count=1")["deals"][0]["id"]
    asha.do("/api/casual/games", id="a" * 16, deal=deal, actions=[DEAL], times_ms=[0], ended_at=between.isoformat())
    assert counts(asha) == (3, 2, 1, 1)


def test_a_casual_deal_played_again_is_a_game_but_no_streak_until_it_is_forgotten(asha, clock):
    asha.start()
    clock.shift(60 * MINUTE)
    deal = casual_rows(asha.player, "L")[0].deal
    clock.shift(60 * MINUTE)
    casual_rows(asha.player, "WW", deal)
    assert (counts(asha), bests(asha)) == ((3, 2, 0, 0), (None, None))
    assert "A win after a restart counts as a win, but sets no record" in asha.get("/me/").text
    clock.shift(60 * MINUTE)
    casual_rows(asha.player, "L" * REMEMBERED_GAMES, suits=2)
    clock.shift(60 * MINUTE)
    casual_rows(asha.player, "W", deal)
    assert (counts(asha), bests(asha)) == ((4, 3, 1, 1), (500, 140))


def test_each_suit_count_has_its_own_streak(asha):
    asha.start()
    casual_rows(asha.player, "WWWLWW")
    casual_rows(asha.player, "LWL", suits=4)
    assert [counts(asha, suits) for suits in (1, 2, 4)] == [(6, 5, 2, 3), (0, 0, 0, 0), (3, 1, 0, 1)]


@pytest.mark.parametrize(
    "path", ["/api/me/statistics", "/me/", "/me/?way=casual&outcome=won&page=2", "/", "/calendar/"]
)
def test_more_games_take_no_more_queries(asha, path):
    give_up(asha.start())

    def queries_after(outcomes):
        casual_rows(asha.player, outcomes)
        asha.get(path)
        with CaptureQueriesContext(connection) as queries:
            assert asha.get(path).status_code == 200
        return len(queries)

    assert queries_after("WL") == queries_after("WWL" * 30)


@pytest.mark.parametrize(("won", "lost", "rate"), [(1, 7, 13), (0, 3, 0), (3, 0, 100), (1, 999, 1), (999, 1, 99)])
def test_a_win_rate_rounds_a_half_up_but_never_to_nothing_or_to_perfection(won, lost, rate):
    assert Statistics([True] * won + [False] * lost).win_rate == rate


def test_the_trend_follows_the_last_ten_games():
    assert trend_of([True, False]) is None
    assert trend_of([True, False, False, True]).line == "44,10 127,50 209,63 292,50"
    trend = trend_of([False] * 100 + [True] * 13)
    assert (len(trend.points), trend.points[0], trend.points[-1]) == (SHOWN, (44, 90, False), (292, 10, True))
    assert (trend.won_lately, trend.won_before) == (10, 3)
