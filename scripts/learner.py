"""The coach's network in floating point, and how it learns. `game.coach.features` gives its shape.

It learns two things at once, with AdamW. TD(λ) teaches it the chance of a win. But the luck of the next cards is large
beside the gap between two good plans. So it also learns that gap, from what the same cards made of each.
"""

from collections.abc import Sequence
from typing import Any, Self, TypeAlias

import numpy as np
from numba import njit
from numpy.typing import NDArray

from game.actions import COLUMNS
from game.coach.engine.searcher import Study
from game.coach.features import CELLS, FEATURES, ONE, PACKS, UNITS
from game.coach.terms import STAGES
from game.coach.weights import Network
from game.table import FACE_DOWN, RUNS_TO_WIN

Floats: TypeAlias = NDArray[np.float32]

LAMBDA = 0.6
"""How much a plan's target rests on later plans, rather than on the network's opinion of the next."""
AT_A_TURN, AT_A_DEAL = 8, 3
"""How much an error in the gap between two plans counts, beside an error in one's chance."""
AVERAGING = 0.002
"""The network that plays is a moving average of the one that learns, which is too noisy to choose between plans."""


def _shared_parts() -> tuple[Any, Any, Floats]:
    """A sparse matrix, as each entry's row of the network, row of the learner, and factor.

    Most cells are too rare to learn alone. So beside its own row, each has one that it shares along every axis of its
    grid, and one for the trend along it. Likewise, all packs and stages share a part of their output.
    """
    parts, first, shared = [(np.arange(_ROWS), np.arange(_ROWS), np.ones(_ROWS))], 0, _ROWS
    for shape in FEATURES.values():
        places = np.indices(shape).reshape(len(shape), -1)
        cells = first + np.arange(places.shape[1])
        for place, size in zip(places, shape, strict=True):
            if len(shape) > 1:
                parts.append((cells, shared + 1 + place, np.ones(len(cells))))
            if size > 2:
                parts.append((cells, shared + 0 * place, 2 * place / (size - 1) - 1))
            shared += size + 1
        first += len(cells)
    outputs = np.arange(2 * PACKS * STAGES)
    parts.append((CELLS + UNITS + outputs, shared + outputs % 2, np.ones(len(outputs))))
    rows, learned, factors = map(np.concatenate, zip(*parts, strict=True))
    return rows, learned, factors.astype(np.float32)


_ROWS = CELLS + UNITS + 2 * PACKS * STAGES
_NETWORK_ROWS, _LEARNED_ROWS, _FACTORS = _shared_parts()
_LEARNED = _LEARNED_ROWS.max() + 1
# For the cells' own rows, the mixing and the output, and the shared rows.
_KINDS = [CELLS, _ROWS - CELLS, _LEARNED - _ROWS]
_PACES, _DECAYS = np.repeat(np.array([[0.3, 1, 0.5], [0.4, 0.03, 0.02]], np.float32), _KINDS, axis=1)


def outcomes(notes: NDArray[np.void]) -> Floats:
    """From 0 to 1. Progress counts a little, so that there is something to learn from a game that is lost."""
    runs, turned = notes["runs"], notes["turned"]
    return np.asarray(0.9 * (runs == RUNS_TO_WIN) + 0.05 * runs / RUNS_TO_WIN + 0.05 * turned / FACE_DOWN, np.float32)


def _network_of(weights: Floats) -> Floats:
    return _product(_ROWS, _NETWORK_ROWS, weights, _LEARNED_ROWS, _FACTORS)


class Learner:
    def __init__(self, weights: Floats) -> None:
        self._weights, self._average, self._steps = weights, weights.copy(), 0
        self._momentum, self._variance = np.zeros_like(weights), np.zeros_like(weights)

    @classmethod
    def at_random(cls, dice: np.random.Generator) -> Self:
        spreads = np.zeros((_LEARNED, 1))
        spreads[:CELLS], spreads[CELLS : CELLS + UNITS], spreads[-2:] = 0.02, 0.08, 0.02
        return cls((spreads * dice.normal(size=(_LEARNED, UNITS))).astype(np.float32))

    @classmethod
    def starting_from(cls, network: Network) -> Self:
        """The shared rows take as much of it as they can."""
        matrix, rows = np.zeros((_ROWS, _LEARNED)), network.reshape(_ROWS, UNITS) / ONE
        matrix[_NETWORK_ROWS, _LEARNED_ROWS] = _FACTORS
        shared = np.linalg.lstsq(matrix[:, _ROWS:], rows)[0]
        return cls(np.vstack([rows - matrix[:, _ROWS:] @ shared, shared], dtype=np.float32))

    def network(self) -> Network:
        return np.rint(ONE * _network_of(self._average)).astype(np.int16).ravel()

    def chances(self, games: Sequence[Study]) -> Floats:
        """Of a win, from each of their notes."""
        return _Pass(_network_of(self._weights), games).chances

    def learn(self, games: Sequence[Study], rate: float) -> None:
        """Take one step."""
        forward = _Pass(_network_of(self._weights), games)
        slope = forward.gradient(_errors(forward.chances, forward.notes))
        slope = _product(_LEARNED, _LEARNED_ROWS, slope, _NETWORK_ROWS, _FACTORS)
        self._steps += 1
        moments = self._momentum, self._variance
        _step(self._weights, slope, *moments, self._average, rate * _PACES, _DECAYS, self._steps, AVERAGING)


class _Pass:
    """The network's work on the notes of some games, as `engine/network.py` does it in whole numbers."""

    def __init__(self, network: Floats, games: Sequence[Study]) -> None:
        rows, self._mixing, output = np.split(network, [CELLS, CELLS + UNITS])
        self.notes, self._cells = (
            np.concatenate([getattr(game, part) for game in games]) for part in ("notes", "cells")
        )
        counts = self.notes["counts"].ravel()
        self._parts, self._ones = np.repeat(np.arange(len(counts)), counts), np.ones(len(self._cells), np.float32)
        sums = _product(len(counts), self._parts, rows, self._cells, self._ones).reshape(-1, COLUMNS + 1, UNITS)
        self._piles = np.maximum(sums[:, :COLUMNS], 0)
        self._pooled = self._piles.sum(axis=1)
        self._table = np.maximum(sums[:, COLUMNS] + self._pooled @ self._mixing, 0)
        self._stages = STAGES * self.notes["pack"] + self.notes["deals"]
        self._units, self._output = np.hstack([self._pooled, self._table]), output.reshape(-1, 2 * UNITS)[self._stages]
        opinions = (1 + np.tanh((self._units * self._output).sum(axis=1) / 2)) / 2
        self.chances: Floats = np.where(self.notes["over"], outcomes(self.notes), opinions)

    def gradient(self, errors: Floats) -> Floats:
        """By each row of the network, given that by the log odds of each note."""
        by_pooled, by_table = np.hsplit(errors[:, None] * self._output, 2)
        by_table = by_table * (self._table > 0)
        by_piles = (by_pooled + by_table @ self._mixing.T)[:, None] * (self._piles > 0)
        by_sums = np.concatenate([by_piles, by_table[:, None]], axis=1).reshape(-1, UNITS)
        by_cells = _product(CELLS, self._cells, by_sums, self._parts, self._ones)
        by_output = _product(PACKS * STAGES, self._stages, self._units, np.arange(len(errors)), errors)
        return np.vstack([by_cells, self._pooled.T @ by_table, by_output.reshape(-1, UNITS)])


@njit(fastmath=True)
def _product(size: int, places: Any, rows: Floats, picks: Any, factors: Floats) -> Floats:
    """A sparse matrix times `rows`. Each of its entries adds a picked row, times a factor, to a place in the result."""
    result = np.zeros((size, rows.shape[1]), np.float32)
    for entry, factor in enumerate(factors):
        total, row = result[places[entry]], rows[picks[entry]]
        for unit in range(len(row)):
            total[unit] += factor * row[unit]
    return result


@njit
def _errors(chances: Floats, notes: Any) -> Floats:
    """How far the log odds of each note should fall."""
    errors, returns = np.zeros_like(chances), chances.copy()
    for number in range(len(notes) - 1, -1, -1):
        note = notes[number]
        after, chosen = number + note.after, number - note.rival_of
        if note.rival_of:
            instead = chosen + notes[chosen].after
            gap = chances[number] - chances[chosen] - (chances[after] - chances[instead])
            lucky = (
                notes[after].over or notes[instead].over or min(notes[after].deals, notes[instead].deals) < note.deals
            )
            gap *= 4 * (AT_A_DEAL if lucky else AT_A_TURN)
            errors[number] += gap * chances[number] * (1 - chances[number])
            errors[chosen] -= gap * chances[chosen] * (1 - chances[chosen])
        elif note.after:
            errors[number] += chances[number] - returns[after]
            returns[number] = LAMBDA * returns[after] + (1 - LAMBDA) * chances[number]
    return errors


@njit(fastmath=True, error_model="numpy")
def _step(
    weights: Floats,
    slope: Floats,
    momentum: Floats,
    variance: Floats,
    average: Floats,
    rates: Floats,
    decays: Floats,
    steps: int,
    averaging: float,
) -> None:
    """AdamW, and the moving average."""
    single = np.float32
    unbiased, tiny = single(1 / (1 - 0.999**steps)), single(1e-12)
    for row in range(len(weights)):
        for unit in range(weights.shape[1]):
            # Without `tiny`, what belongs to an unused feature would decay to numbers on which processors are slow.
            at, change = (row, unit), slope[row, unit] + tiny
            momentum[at] += single(0.1) * (change - momentum[at])
            variance[at] += single(0.001) * (change * change - variance[at])
            spread = np.sqrt(variance[at] * unbiased) + single(0.002)
            weights[at] -= rates[row] * (momentum[at] / spread + decays[row] * weights[at])
            average[at] += single(averaging) * (weights[at] - average[at])
