"""The weights that the coach plays by, which ``python -m scripts.fit_coach`` makes."""

import json
from importlib.resources import files
from typing import TypeAlias

Weights: TypeAlias = dict[str, list[int]]
"""For each term, its weight by the number of deals left. Whole numbers give the same answers on every machine."""

FILE = files("game.coach") / "weights.json"


def shipped_weights(suits: int) -> Weights:
    weights: Weights = json.loads(FILE.read_text())[str(suits)]
    return weights
