import json
import sys

import pytest

from game.cards import SUIT_COUNTS
from game.coach.terms import STAGES, TERMS
from game.coach.weights import shipped_weights
from scripts import fit_coach


@pytest.fixture
def fit(tmp_path, monkeypatch):
    monkeypatch.setattr(fit_coach, "PHASES", [fit_coach.Phase(suits, 20, 2, 1, 1) for suits in SUIT_COUNTS])
    monkeypatch.setattr(fit_coach, "PAIRS", 3)

    def run(name, *options):
        files = ["--progress", str(tmp_path / f"{name}.progress"), "--output", str(output := tmp_path / name)]
        monkeypatch.setattr(sys, "argv", ["fit_coach", *files, *options])
        fit_coach.main()
        return json.loads(output.read_text()) if output.exists() else None

    return run


def test_a_fit_that_is_paused_makes_the_same_weights_and_another_seed_does_not(fit):
    assert fit("paused", "--minutes", "0", "--jobs", "1") is None
    assert fit("paused", "--jobs", "1") == fit("whole", "--jobs", "1") != fit("other", "--seed", "1", "--jobs", "1")
    with pytest.raises(SystemExit, match="another seed"):
        fit("whole", "--seed", "1")


@pytest.mark.parametrize("suits", SUIT_COUNTS)
def test_the_shipped_weights_are_those_of_todays_terms(suits):
    assert {name: len(weights) for name, weights in shipped_weights(suits).items()} == dict.fromkeys(TERMS, STAGES)
