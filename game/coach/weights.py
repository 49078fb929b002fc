"""What the coach has learned. Whole numbers give the same answers on every machine."""

import json
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Weights: TypeAlias = dict[str, list[int]]
"""For each term, its weight by the number of deals left. ``python -m scripts.fit_coach`` makes them."""

Network: TypeAlias = NDArray[np.int16]
"""The fields of the workspace's network, end to end. ``python -m scripts.train_coach`` makes one."""

FILE = files("game.coach") / "weights.json"


def network_file(suits: int) -> Traversable:
    return files("game.coach") / f"network-{suits}.npy"


def shipped_weights(suits: int) -> Weights:
    weights: Weights = json.loads(FILE.read_text())[str(suits)]
    return weights


def shipped_network(suits: int) -> Network:
    with network_file(suits).open("rb") as file:
        network: Network = np.load(file)
    return network
