"""What the coach has learned. Whole numbers give the same answers on every machine."""

import json
from functools import cache
from importlib.resources import files
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Weights: TypeAlias = dict[str, list[int]]
"""For each term, its weight by the number of deals left. ``python -m scripts.fit_coach`` makes them."""

Network: TypeAlias = NDArray[np.int16]
"""The fields of the workspace's network, end to end. ``python -m scripts.train_coach`` makes one."""

WEIGHTS_FILE, NETWORK_FILE = files("game.coach") / "weights.json", files("game.coach") / "network.npy"


@cache
def shipped_weights() -> dict[int, Weights]:
    """By suit count."""
    return {int(suits): weights for suits, weights in json.loads(WEIGHTS_FILE.read_text()).items()}


@cache
def shipped_network() -> Network:
    with NETWORK_FILE.open("rb") as file:
        network: Network = np.load(file)
    return network
