from datetime import timedelta

from spiderhub.leaderboards.streaks import streak
from spiderhub.moderation.strikes import set_struck
from tests.spiderhub.people import DEAL, RESIGN, act, give_up

DAY = timedelta(days=1)


def test_a_streak_counts_days_with_a_move_in_a_ranked_daily(asha, clock):
    for suits in (1, 2, 1):
        act(asha.start(suits=suits, daily="today"), DEAL)
        clock.shift(DAY)
    act(asha.start(), RESIGN)
    give_up(asha.start(suits=1, seed="not a daily"))
    assert streak(asha.player) == (3, 3, False)
    clock.shift(DAY)
    give_up(asha.start(suits=2, daily="2026-12-28"))
    assert streak(asha.player) == (0, 3, False)
    give_up(asha.start())
    assert streak(asha.player) == (1, 3, True)


def test_a_struck_daily_does_not_count_until_it_is_restored(asha, clock):
    games = []
    for _ in range(3):
        clock.shift(DAY)
        games.append(give_up(asha.start())["id"])
    set_struck([games[1]], True)
    assert streak(asha.player) == (1, 1, True)
    set_struck([games[1]], False)
    assert streak(asha.player) == (3, 3, True)


def test_a_streak_stands_after_midnight_while_yesterdays_game_is_still_open(asha, bala, clock):
    for each in (asha, bala):
        give_up(each.start())
    clock.shift(DAY)
    late = asha.start()
    bala.start()
    clock.shift(timedelta(hours=13))
    assert streak(asha.player) == streak(bala.player) == (1, 1, False)
    act(late, DEAL)
    clock.shift(timedelta(hours=1))
    assert (streak(asha.player), streak(bala.player)) == ((2, 2, False), (0, 1, False))
