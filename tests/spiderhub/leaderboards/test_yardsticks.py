from datetime import timedelta
from unittest import mock

import pytest

import game as rules
from game import coach
from spiderhub.core.errors import Refused
from spiderhub.deals import days, lookup
from spiderhub.deals.models import Deal
from spiderhub.leaderboards import yardstick_sweep
from spiderhub.leaderboards.models import Yardsticks
from tests.spiderhub.pages import Page
from tests.spiderhub.people import DEAL, RESIGN, act, give_up, winning_line


@pytest.fixture
def games_played(monkeypatch):
    """Each bot follows the winning line for ten actions a level, and the best to its end."""
    played = []

    def autoplay(deck, level):
        played.append(deal := Deal.objects.get(deck=" ".join(deck)))
        return deal.winning_line[: 10 * level if level < 5 else None]

    monkeypatch.setattr(coach, "autoplay", autoplay)
    return played


def test_a_daily_gets_the_counts_of_the_bots_own_games_and_nothing_else(asha, monkeypatch):
    monkeypatch.setattr(coach, "LEVELS", (1, 2))
    game = asha.start()
    assert asha.board(game)["yardsticks"] == []
    yardstick_sweep.play_next()
    board, deck = asha.board(game), Deal.objects.get().cards
    assert (board["total"], [each["level"] for each in board["yardsticks"]]) == (0, [1, 2])
    played = rules.Game.start(deck).replay(coach.autoplay(deck, 1))
    assert board["yardsticks"][0] == {
        "level": 1,
        "name": "Mite",
        "status": "won" if played.status == "won" else "resigned",
        **played.best._asdict(),
        "moves": played.moves,
        "you": None,
    }


def test_a_result_says_which_bots_it_beat(asha, games_played):
    game = asha.start()
    yardstick_sweep.play_next()

    def verdicts(game):
        return [each["you"] for each in asha.fetch(f"/api/games/{game['id']}")["yardsticks"]]

    assert verdicts(act(game, *winning_line(game)[:30])) == [None] * 5
    assert verdicts(act(game, RESIGN)) == ["ahead", "ahead", "level", "behind", "behind"]
    assert verdicts(act(asha.start(game=game["id"], at=29), RESIGN)) == [None] * 5
    text = Page(asha.get(game["deal"]["url"])).text
    assert all(line in text for line in ("5 Widow Won", "3 Weaver Level with you", "2 Hopper You beat it"))


def test_a_result_gives_its_points_and_its_rank_among_strict_games(asha, bala):
    peeked = bala.start()
    act(peeked, DEAL, ["undo"], *winning_line(peeked))
    results = [each.fetch(f"/api/games/{game['id']}") for each, game in ((asha, give_up(asha.start())), (bala, peeked))]
    assert [(each["entry"]["rank"], each["points"], each["strict_rank"]) for each in results] == [
        (2, 0, {"rank": 1, "total": 1}),
        (1, 223, None),
    ]


def test_each_daily_is_played_once_with_todays_first(asha, games_played):
    asha.start(suits=1, seed="not a daily")
    past, today = (lookup.dailies(days.today() - timedelta(days=ago), [1])[0] for ago in (1, 0))
    tomorrow = lookup.dailies(days.today() - timedelta(days=2), [1])[0]
    Deal.objects.filter(pk=tomorrow.pk).update(day=days.today() + timedelta(days=1))
    assert [yardstick_sweep.play_next() for _ in range(4)] == [True, True, False, False]
    assert games_played == [deal for deal in (today, tomorrow, past) for _ in range(5)]


def test_a_daily_whose_worker_died_is_played_once_the_claim_lapses(asha, games_played, clock):
    def die(deck, level):
        raise Refused("busy")

    game = asha.start()
    with mock.patch.object(coach, "autoplay", die), pytest.raises(Refused):
        yardstick_sweep.play_next()
    assert (yardstick_sweep.play_next(), games_played, asha.board(game)["yardsticks"]) == (False, [], [])
    clock.shift(yardstick_sweep.CLAIM_LASTS)
    yardstick_sweep.play_next()
    assert len(Yardsticks.objects.get().results) == 5
