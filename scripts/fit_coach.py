"""Fit the weights of the coach's terms: ``python -m scripts.fit_coach``. Stop it at any time, and it resumes.

The method is SPSA. Each shuffle is played twice, with every weight nudged in opposite directions, and the weights step
toward the better game. The same seed gives the same weights, whatever the number of processes.
"""

import argparse
import json
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import asdict, dataclass
from functools import partial
from hashlib import shake_128
from pathlib import Path
from typing import NamedTuple

from tqdm import tqdm

from game.cards import RANKS
from game.coach.engine.searcher import Playout, Searcher
from game.coach.plans import Tally
from game.coach.terms import STAGES, TERMS
from game.coach.weights import FILE, Weights, shipped_network
from game.table import FACE_DOWN, RUNS_TO_WIN
from scripts.long_runs import run_parser, save


class Phase(NamedTuple):
    """`steps` of games at `positions` a search. Each starts from the mean of the second half of the one before."""

    suits: int
    positions: int
    steps: int
    rate: float
    boldness: float
    thrift: float = 0
    """What each move of a win takes from its merit."""


PHASES = (
    Phase(4, 300, 240, 0.03, 0.9),
    Phase(4, 1000, 160, 0.02, 0.75),
    Phase(2, 300, 40, 0.025, 0.9),
    # Nearly every game of one suit can be won, so a match is decided by moves.
    Phase(1, 300, 140, 0.05, 1.2, thrift=0.01),
)
PAIRS = 100
"""Of games, in a step."""
_SLOW_WIN = 130
"""Moves."""

# A term's weights are a sum of these shapes, by the deals left: a level, a slope, and a change once the stock is gone.
_SHAPES = ((1, 1, 1, 1, 1, 1), (-0.7, -0.7, -0.35, 0, 0.35, 0.7), (1, 0, 0, 0, 0, 0))
_AXES = [(name, shape) for name, term in TERMS.items() for shape in _SHAPES[: 3 if term.staged else 1]]


@dataclass
class Progress:
    """A point is how many nudges each axis lies from the guesses. `means` has the one that each phase ended at."""

    seed: int
    scale: float
    step: int
    point: list[float]
    total: list[float]
    means: list[list[float]]


def weights_at(point: list[float]) -> Weights:
    weights = {name: [float(term.guess)] * STAGES for name, term in TERMS.items()}
    for (name, shape), nudges in zip(_AXES, point, strict=True):
        size = nudges * TERMS[name].nudge
        weights[name] = [weight + size * part for weight, part in zip(weights[name], shape, strict=True)]
    return {name: [round(weight) for weight in stages] for name, stages in weights.items()}


def merit(game: Playout, thrift: float) -> float:
    """Wins alone would be too noisy, so cards turned and joined count too."""
    end = game.end
    win = (len(end.runs) == RUNS_TO_WIN) * (0.4 + thrift * (_SLOW_WIN - game.moves))
    joins = Tally.of(end).joins / (RUNS_TO_WIN * (len(RANKS) - 1))
    return win + 0.3 * end.turned / FACE_DOWN + 0.3 * joins


def play_pair(phase: Phase, point: list[float], name: str) -> tuple[list[float], int]:
    """The change that two games call for, and how many were won. `name` decides the shuffle and the nudges."""
    chance = shake_128(name.encode()).digest(7 + len(point))
    nudges = [phase.boldness if byte & 1 else -phase.boldness for byte in chance[7:]]
    games = []
    for sign in (1, -1):
        weights = weights_at([at + sign * nudge for at, nudge in zip(point, nudges, strict=True)])
        searcher = Searcher(phase.suits, weights, shipped_network(phase.suits))
        games.append(searcher.play_out(int.from_bytes(chance[:7]), phase.positions))
    gain = phase.rate * (merit(games[0], phase.thrift) - merit(games[1], phase.thrift))
    return [gain * nudge for nudge in nudges], sum(len(game.end.runs) == RUNS_TO_WIN for game in games)


def take_step(progress: Progress, phases: list[Phase], processes: ProcessPoolExecutor) -> float:
    """Returns the share of its games that were won."""
    phase, wins = phases[len(progress.means)], 0
    names = [f"{progress.seed} {len(progress.means)} {progress.step} {pair}" for pair in range(PAIRS)]
    for changes, won in list(processes.map(partial(play_pair, phase, progress.point), names, chunksize=10)):
        progress.point, wins = _added(progress.point, changes), wins + won
    progress.step += 1
    if progress.step > phase.steps // 2:
        progress.total = _added(progress.total, progress.point)
    if progress.step == phase.steps:
        progress.point = [total / (phase.steps - phase.steps // 2) for total in progress.total]
        progress.means.append(progress.point)
        progress.step, progress.total = 0, [0.0] * len(_AXES)
    return wins / (2 * PAIRS)


def _added(first: list[float], second: list[float]) -> list[float]:
    return [one + other for one, other in zip(first, second, strict=True)]


def _as_json(by_suits: dict[int, Weights]) -> str:
    """A line for each term."""
    blocks = [
        f'  "{suits}": {{\n' + ",\n".join(f'    "{name}": {stages}' for name, stages in weights.items()) + "\n  }"
        for suits, weights in sorted(by_suits.items())
    ]
    return "{\n" + ",\n".join(blocks) + "\n}\n"


def _read_options() -> argparse.Namespace:
    parser = run_parser("fit_coach", __doc__)
    parser.add_argument("--scale", type=float, default=1, help="of the number of games (default: 1)")
    parser.add_argument("--progress", type=Path, default=Path("coach-fit.json"), help="the file to resume from")
    parser.add_argument("--output", type=Path, default=Path(str(FILE)), help="default: the shipped weights")
    options = parser.parse_args()
    if not 0 < options.scale < 1000:
        parser.error("--scale must be between 0 and 1000")
    if not (options.progress.parent.is_dir() and options.output.parent.is_dir()):
        parser.error("--progress and --output must be in folders that exist")
    return options


def _resume(path: Path, seed: int, scale: float) -> Progress:
    if not path.exists():
        return Progress(seed, scale, 0, [0.0] * len(_AXES), [0.0] * len(_AXES), [])
    try:
        progress = Progress(**json.loads(path.read_text()))
    except (TypeError, ValueError):
        sys.exit(f"{path} is not the progress of a fit. Name another file with --progress.")
    if (progress.seed, progress.scale, len(progress.point)) != (seed, scale, len(_AXES)):
        sys.exit(f"{path} is of a fit with another seed, scale or set of terms. Delete it, or name another --progress.")
    return progress


def main() -> None:
    options = _read_options()
    progress, deadline = _resume(options.progress, options.seed, options.scale), time.monotonic() + 60 * options.minutes
    phases = [phase._replace(steps=max(1, round(phase.steps * options.scale))) for phase in PHASES]
    done = sum(phase.steps for phase in phases[: len(progress.means)]) + progress.step
    bar = tqdm(total=sum(phase.steps for phase in phases), initial=done, unit="step", disable=None)
    with bar, ProcessPoolExecutor(options.jobs) as processes:
        while len(progress.means) < len(phases):
            suits, won = phases[len(progress.means)].suits, take_step(progress, phases, processes)
            save(options.progress, json.dumps(asdict(progress)).encode())
            bar.set_postfix(suits=suits, won=f"{won:.0%}", refresh=False)
            bar.update()
            if time.monotonic() > deadline:
                break
    if len(progress.means) < len(phases):
        print(f"Paused. Run the same command to resume from {options.progress}.")
    else:
        fitted = {phase.suits: weights_at(mean) for phase, mean in zip(phases, progress.means, strict=True)}
        save(options.output, _as_json(fitted).encode())
        print(f"Wrote {options.output}.")


if __name__ == "__main__":
    main()
