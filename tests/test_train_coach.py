import sys

import numpy as np
import pytest

from game.cards import SUIT_COUNTS
from game.coach.engine.search import ODDS
from game.coach.engine.searcher import Searcher, shipped_searcher
from game.coach.features import ONE
from game.coach.weights import shipped_network, shipped_weights
from game.view import ColumnView
from scripts import learner, train_coach
from scripts.learner import Learner, outcome


@pytest.fixture
def train(tmp_path, monkeypatch):
    monkeypatch.setattr(train_coach, "ROUND", 12)
    monkeypatch.setattr(train_coach, "KEPT_ROUNDS", 2)
    monkeypatch.setattr(learner, "AVERAGING", 1)

    def run(name, *options):
        files = ["--progress", str(tmp_path / f"{name}.progress"), "--output", str(output := tmp_path / name)]
        shipped_searcher(2).play_out(0, 1)  # compiled once, and not in each process
        monkeypatch.setattr(sys, "argv", ["train_coach", "2", "--rounds", "4", "--positions", "20", *files, *options])
        train_coach.main()
        return np.load(output).tolist() if output.exists() else None

    return run


def test_a_training_that_is_paused_makes_the_same_network_and_another_seed_does_not(train, tmp_path):
    for _ in range(3):
        assert train("paused", "--minutes", "0", "--jobs", "1") is None
    assert train("paused", "--jobs", "1") == train("whole", "--jobs", "2") != train("other", "--seed", "1")
    assert len(list((tmp_path / "whole.progress").glob("round-*"))) == 2
    with pytest.raises(SystemExit, match="other options"):
        train("whole", "--afresh")


def test_a_network_comes_through_a_learner_unchanged():
    assert (Learner.starting_from(shipped_network(4)).network() == shipped_network(4)).all()


@pytest.mark.parametrize("suits", SUIT_COUNTS)
def test_the_search_and_the_learner_have_the_same_opinion_of_a_table(suits):
    # With no weight on any term and no room to search, the coach only deals, and a cost is the network's opinion alone.
    weights = {name: [0] * len(stages) for name, stages in shipped_weights(suits).items()}
    searcher = Searcher(suits, weights, shipped_network(suits))
    game = searcher.play_out(1, 1)
    opinions = Learner.starting_from(shipped_network(suits)).log_odds([game])
    for deals, opinion in zip(game.deals.tolist(), opinions, strict=True):
        columns = tuple(ColumnView(down, up[:-deals]) for down, up in game.end.columns)
        cost = searcher.search(game.end._replace(columns=columns, stock=10 * deals), 1)[1]
        assert -cost / (ODDS * ONE) == pytest.approx(opinion, abs=0.01)
    assert len(opinions) == 5


def test_a_learner_that_starts_from_nothing_comes_to_tell_wins_from_losses():
    games = [shipped_searcher(2).play_out(seed, 40) for seed in range(120)]
    pupil = Learner.at_random(dice := np.random.default_rng(0))
    for _ in range(150):
        pupil.learn([games[index] for index in dice.integers(80, size=8)])
    unseen = games[80:]
    opinions = [pupil.log_odds([game])[-1] for game in unseen]
    assert np.corrcoef(opinions, [outcome(game.end) for game in unseen])[0, 1] > 0.7
