"""The weights that the coach plays by."""

import json
from importlib.resources import files


def shipped_weights(suits: int) -> dict[str, list[int]]:
    weights: dict[str, list[int]] = json.loads(files("game.coach").joinpath("weights.json").read_text())
    return weights
