import json
import sys

import pytest

from game.cards import SUIT_COUNTS
from game.coach.terms import STAGES, TERMS
from game.coach.weights import shipped_weights
from scripts import fit_coach


@pytest.fixture
def fit(tmp_path, monkeypatch):
    monkeypatch.setattr(fit_coach, "RATE", 1)
    monkeypatch.setattr(fit_coach, "PAIRS", 3)

    def run(name, *options):
        files = ["--progress", str(tmp_path / f"{name}.progress"), "--output", str(output := tmp_path / name)]
        monkeypatch.setattr(sys, "argv", ["fit_coach", "2", "--steps", "3", "--positions", "20", *files, *options])
        fit_coach.main()
        return json.loads(output.read_text()) if output.exists() else None

    return run


def test_a_fit_that_is_paused_makes_the_same_weights_and_another_seed_does_not(fit):
    assert fit("paused", "--minutes", "0", "--jobs", "1") is None
    assert fit("paused", "--jobs", "1") == fit("whole", "--jobs", "1") != fit("other", "--seed", "1", "--jobs", "1")
    with pytest.raises(SystemExit, match="other options"):
        fit("whole", "--seed", "1")


def test_a_fit_changes_the_weights_of_its_own_suit_count_alone(fit):
    fitted = fit("one", "--jobs", "1")
    assert [fitted[str(suits)] == shipped_weights()[suits] for suits in SUIT_COUNTS] == [True, False, True]


@pytest.mark.parametrize("suits", SUIT_COUNTS)
def test_the_shipped_weights_are_those_of_todays_terms(suits):
    assert {name: len(weights) for name, weights in shipped_weights()[suits].items()} == dict.fromkeys(TERMS, STAGES)
