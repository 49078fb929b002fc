import sys

import numpy as np
import pytest

from game.cards import SUIT_COUNTS
from game.coach.engine.searcher import Searcher, shipped_searcher
from game.coach.terms import STAGES
from game.coach.weights import shipped_network
from game.view import ColumnView
from scripts import learner, train_coach
from scripts.learner import Learner, outcomes


@pytest.fixture
def train(tmp_path, monkeypatch):
    monkeypatch.setattr(train_coach, "ROUND", 12)
    monkeypatch.setattr(train_coach, "BATCH", 4)
    monkeypatch.setattr(train_coach, "KEPT_ROUNDS", 2)
    monkeypatch.setattr(learner, "AVERAGING", 1)

    def run(name, *options):
        files = ["--progress", str(tmp_path / f"{name}.progress"), "--output", str(output := tmp_path / name)]
        shipped_searcher().study(2, 0, 1)  # compiled once, and not in each process
        monkeypatch.setattr(sys, "argv", ["train_coach", "--rounds", "4", "--positions", "20", *files, *options])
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
    assert (Learner.starting_from(shipped_network()).network() == shipped_network()).all()


@pytest.mark.parametrize("suits", SUIT_COUNTS)
def test_the_search_and_the_learner_have_the_same_opinion_of_a_table(suits):
    # With no weight on any other term and no room to search, the coach only deals, and a cost is the chance of a win.
    searcher = Searcher({count: {"chance": [1000] * STAGES} for count in SUIT_COUNTS}, shipped_network())
    (end, moves), game = searcher.play_out(suits, 4, 1), searcher.study(suits, 4, 1)
    *opinions, _ = Learner.starting_from(shipped_network()).chances([game])
    for deals, opinion in zip(range(5, 0, -1), opinions, strict=True):
        columns = tuple(ColumnView(down, up[:-deals]) for down, up in end.columns)
        cost = searcher.search(suits, end._replace(columns=columns, stock=10 * deals), 1)[1]
        assert -cost / 100_000 == pytest.approx(opinion, abs=0.0025)
    assert moves == 5


def test_a_rival_is_noted_with_what_it_led_to_and_leaves_the_cards_of_the_game_alone():
    for seed in range(0, 24, 4):
        notes = shipped_searcher().study(4, seed, 100).notes
        rivals = np.flatnonzero(notes["rival_of"])
        chosen = rivals - notes["rival_of"][rivals]
        assert len(rivals) > 5
        assert notes["after"][rivals].all()
        assert (notes[["deals", "turned"]][rivals] == notes[["deals", "turned"]][chosen]).all()
        number, shown = 0, []
        while not notes["over"][number]:
            shown.append(int(notes["turned"][number]) - int(notes["deals"][number]))
            number += int(notes["after"][number])
        assert (number, shown) == (len(notes) - 1, sorted(set(shown)))


def test_a_rival_gains_on_the_chosen_plan_if_the_same_cards_make_more_of_it():
    def lead_after(runs):
        game, pupil = shipped_searcher().study(4, 4, 100), Learner.starting_from(shipped_network())
        notes = game.notes
        rivals = np.flatnonzero(notes["rival_of"])
        notes[["over", "runs"]][rivals + notes["after"][rivals]] = True, runs
        for _ in range(100):
            pupil.learn([game], 0.0001)
        chances = pupil.chances([game])
        return np.mean(chances[rivals] - chances[rivals - notes["rival_of"][rivals]])

    assert lead_after(runs=8) > lead_after(runs=0) + 0.02


def test_a_learner_that_starts_from_nothing_comes_to_tell_wins_from_losses():
    games = [shipped_searcher().study(2, 4 * seed, 25) for seed in range(200)]
    pupil = Learner.at_random(dice := np.random.default_rng(0))
    for _ in range(150):
        pupil.learn([games[index] for index in dice.integers(150, size=8)], 0.001)
    unseen = games[150:]
    late = [pupil.chances([game])[np.flatnonzero(game.notes["after"])[-1]] for game in unseen]
    assert np.corrcoef(late, [outcomes(game.notes)[-1] for game in unseen])[0, 1] > 0.7
