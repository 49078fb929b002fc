"""The coach's network in floating point, and how it learns: TD(λ) with AdamW. `game.coach.features` gives its shape."""

from collections.abc import Sequence
from typing import Any, Self, TypeAlias

import numpy as np
from numba import njit
from numpy.typing import NDArray

from game.actions import COLUMNS
from game.coach.engine.searcher import Playout
from game.coach.features import CELLS, ONE, UNITS
from game.coach.terms import STAGES
from game.coach.weights import Network
from game.table import FACE_DOWN, RUNS_TO_WIN
from game.view import View

Floats: TypeAlias = NDArray[np.float32]

RATE, DECAY = 0.001, 0.2
LAMBDA = 0.7
"""How much a plan's target rests on later plans, rather than on the network's opinion of the next."""
AVERAGING = 0.001
"""The network that plays is a moving average of the one that learns, which is too noisy to choose between plans."""

_MIXING, _OUTPUT = CELLS * UNITS, (CELLS + UNITS) * UNITS


def outcome(end: View) -> float:
    """From 0 to 1. Progress counts a little, so that there is something to learn from a game that is lost."""
    runs = len(end.runs)
    return 0.9 * (runs == RUNS_TO_WIN) + 0.05 * runs / RUNS_TO_WIN + 0.05 * end.turned / FACE_DOWN


def _layers(weights: Floats) -> tuple[Floats, Floats, Floats]:
    """The output has a row for each number of deals left, and a last row that is added to them all."""
    cells, mixing, output = np.split(weights, [_MIXING, _OUTPUT])
    return cells.reshape(CELLS, UNITS), mixing.reshape(UNITS, UNITS), output.reshape(STAGES + 1, 2 * UNITS)


class Learner:
    def __init__(self, weights: Floats) -> None:
        self._weights, self._average, self._steps = weights, weights.copy(), 0
        self._momentum, self._variance = np.zeros_like(weights), np.zeros_like(weights)

    @classmethod
    def at_random(cls, dice: np.random.Generator) -> Self:
        spreads = np.repeat([0.02, 0.1, 0, 0.1], [_MIXING, UNITS * UNITS, STAGES * 2 * UNITS, 2 * UNITS])
        return cls(dice.normal(0, spreads).astype(np.float32))

    @classmethod
    def starting_from(cls, network: Network) -> Self:
        weights = np.append(network / ONE, np.zeros(2 * UNITS)).astype(np.float32)
        output = _layers(weights)[2]
        output[-1] = output[:-1].mean(axis=0)
        output[:-1] -= output[-1]
        return cls(weights)

    def network(self) -> Network:
        cells, mixing, output = _layers(self._average)
        return np.rint(ONE * np.concatenate([cells, mixing, output[:-1] + output[-1]], axis=None)).astype(np.int16)

    def log_odds(self, games: Sequence[Playout]) -> Floats:
        """Of a win, from the end of each of their plans."""
        return _Pass(self._weights, games).log_odds

    def learn(self, games: Sequence[Playout]) -> None:
        """Take one step."""
        forward = _Pass(self._weights, games)
        chances = (1 + np.tanh(forward.log_odds / 2)) / 2
        lengths, outcomes = (
            np.array([len(game.deals) for game in games]),
            np.array([outcome(game.end) for game in games]),
        )
        slope = forward.gradient((chances - _targets(chances, lengths, outcomes)) / len(chances))

        self._steps += 1
        self._momentum += 0.1 * (slope - self._momentum)
        self._variance += 0.001 * (slope * slope - self._variance)
        spread = np.sqrt(self._variance / (1 - 0.999**self._steps)) + 2e-6
        self._weights -= RATE * (self._momentum / spread + DECAY * self._weights)
        self._average += AVERAGING * (self._weights - self._average)
        # What belongs to a feature that never occurs decays toward numbers so small that processors are slow on them.
        for numbers in (self._weights, self._average, self._momentum):
            numbers *= np.abs(numbers) > 1e-15


class _Pass:
    """The network's work on the plans of some games, as `engine/network.py` does it in whole numbers."""

    def __init__(self, weights: Floats, games: Sequence[Playout]) -> None:
        rows, self._mixing, output = _layers(weights)
        self._cells = np.concatenate([game.cells for game in games])
        self._counts = np.concatenate([game.counts for game in games]).ravel()
        self._deals = np.concatenate([game.deals for game in games])
        sums = _gathered(rows, self._cells, self._counts).reshape(-1, COLUMNS + 1, UNITS)
        self._piles = np.maximum(sums[:, :COLUMNS], 0)
        self._pooled = self._piles.sum(axis=1)
        self._table = np.maximum(sums[:, COLUMNS] + self._pooled @ self._mixing, 0)
        self._units, self._output = np.hstack([self._pooled, self._table]), (output[:-1] + output[-1])[self._deals]
        self.log_odds: Floats = (self._units * self._output).sum(axis=1)

    def gradient(self, errors: Floats) -> Floats:
        """By each weight, given that by each of `log_odds`."""
        stages = np.vstack([self._deals == np.arange(STAGES)[:, None], np.ones(len(errors))], dtype=np.float32)
        by_pooled, by_table = np.hsplit(errors[:, None] * self._output, 2)
        by_table = by_table * (self._table > 0)
        by_piles = (by_pooled + by_table @ self._mixing.T)[:, None] * (self._piles > 0)
        by_sums = np.concatenate([by_piles, by_table[:, None]], axis=1).reshape(-1, UNITS)
        by_cells = _scattered(by_sums, self._cells, self._counts)
        slope: Floats = np.concatenate(
            [by_cells, self._pooled.T @ by_table, stages @ (errors[:, None] * self._units)], axis=None
        )
        return slope


@njit
def _gathered(rows: Floats, cells: Any, counts: Any) -> Floats:
    """For each count, the sum of the rows of so many cells."""
    sums, index = np.zeros((len(counts), UNITS), np.float32), 0
    for group, count in enumerate(counts):
        for cell in cells[index : index + count]:
            for unit in range(rows.shape[1]):
                sums[group, unit] += rows[cell, unit]
        index += count
    return sums


@njit
def _scattered(sums: Floats, cells: Any, counts: Any) -> Floats:
    """The transpose of `_gathered`."""
    rows, index = np.zeros((CELLS, UNITS), np.float32), 0
    for group, count in enumerate(counts):
        for cell in cells[index : index + count]:
            for unit in range(sums.shape[1]):
                rows[cell, unit] += sums[group, unit]
        index += count
    return rows


@njit
def _targets(chances: Floats, lengths: Any, outcomes: Any) -> Floats:
    """The λ-return of each plan, for games that have `lengths` of them."""
    targets, index = np.empty_like(chances), len(chances)
    for game in range(len(lengths) - 1, -1, -1):
        target = outcomes[game]
        for _ in range(lengths[game]):
            index -= 1
            targets[index] = target
            target = LAMBDA * target + (1 - LAMBDA) * chances[index]
    return targets
