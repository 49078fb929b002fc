"""Fit the weights of the coach's terms for one suit count: ``python -m scripts.fit_coach 4``.

The method is SPSA. Each shuffle is played twice, with every weight nudged in opposite directions, and the weights step
toward the better game. It goes on from the shipped weights, so give each fit a seed of its own. Stop it at any time,
and it resumes where it was. The same options give the same weights, whatever the number of processes.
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

import numpy as np
from tqdm import tqdm

from game.cards import SUIT_COUNTS
from game.coach.engine.searcher import Searcher
from game.coach.terms import STAGES, TERMS
from game.coach.weights import WEIGHTS_FILE, Weights, shipped_network, shipped_weights
from game.table import FACE_DOWN, RUNS_TO_WIN
from game.view import View
from scripts.long_runs import positive, run_parser, save

PAIRS = 100
"""Of games, in a step."""
RATE = 0.02
THRIFT = {1: 0.003, 2: 0, 4: 0}
"""What each move of a win takes from its merit. Nearly every game of one suit can be won, so moves decide a match."""
_SLOW_WIN = 150
"""Moves."""

# A term's weights change in these shapes, by the deals left: a level, a slope, and a step once the stock is gone.
_SHAPES = np.array([(1, 1, 1, 1, 1, 1), (-0.7, -0.7, -0.35, 0, 0.35, 0.7), (1, 0, 0, 0, 0, 0)])
_AXES = np.array(
    [
        np.outer([term.nudge * (other == name) for other in TERMS], shape).ravel()
        for name, term in TERMS.items()
        for shape in _SHAPES[: 3 if term.staged else 1]
    ]
)


@dataclass
class Progress:
    """A point has every weight of every term. The result is the mean of those in the second half of the steps."""

    settings: list[int]
    step: int
    point: list[float]
    total: list[float]


def with_weights(suits: int, point: list[float]) -> dict[int, Weights]:
    rows = np.rint(point).astype(int).reshape(-1, STAGES).tolist()
    return shipped_weights() | {suits: dict(zip(TERMS, rows, strict=True))}


def merit(suits: int, end: View, moves: int) -> float:
    """Wins alone would be too noisy, so runs and cards turned count too."""
    runs = len(end.runs)
    win = (runs == RUNS_TO_WIN) * (0.5 + THRIFT[suits] * (_SLOW_WIN - moves))
    return win + 0.2 * runs / RUNS_TO_WIN + 0.3 * end.turned / FACE_DOWN


def play_pair(suits: int, positions: int, point: list[float], name: str) -> list[float]:
    """The change that two games call for. `name` decides the shuffle and the nudges."""
    chance = shake_128(name.encode()).digest(7 + len(_AXES))
    nudges, merits = np.array([1 if byte & 1 else -1 for byte in chance[7:]]) @ _AXES, []
    for sign in (1, -1):
        searcher = Searcher(with_weights(suits, point + sign * nudges), shipped_network())
        merits.append(merit(suits, *searcher.play_out(suits, int.from_bytes(chance[:7]), positions)))
    return list(RATE * (merits[0] - merits[1]) * nudges)


def take_step(options: argparse.Namespace, progress: Progress, processes: ProcessPoolExecutor) -> None:
    names = [f"{options.seed} {progress.step} {pair}" for pair in range(PAIRS)]
    changes = processes.map(partial(play_pair, options.suits, options.positions, progress.point), names, chunksize=10)
    progress.point = np.sum([progress.point, *changes], axis=0).tolist()
    progress.step += 1
    if progress.step > options.steps // 2:
        progress.total = np.add(progress.total, progress.point).tolist()


def _as_json(by_suits: dict[int, Weights]) -> str:
    """A line for each term."""
    blocks = [
        f'  "{suits}": {{\n' + ",\n".join(f'    "{name}": {stages}' for name, stages in weights.items()) + "\n  }"
        for suits, weights in sorted(by_suits.items())
    ]
    return "{\n" + ",\n".join(blocks) + "\n}\n"


def _read_options() -> argparse.Namespace:
    parser = run_parser("fit_coach", __doc__)
    parser.add_argument("suits", type=int, choices=SUIT_COUNTS)
    parser.add_argument("--steps", type=positive, default=1000, help=f"of {2 * PAIRS} games each (default: 1000)")
    parser.add_argument("--progress", type=Path, default=Path("coach-fit.json"), help="the file to resume from")
    parser.add_argument("--output", type=Path, default=Path(str(WEIGHTS_FILE)), help="default: the shipped weights")
    options = parser.parse_args()
    if not (options.progress.parent.is_dir() and options.output.parent.is_dir()):
        parser.error("--progress and --output must be in folders that exist")
    return options


def _resume(options: argparse.Namespace) -> Progress:
    path, settings = options.progress, [options.suits, options.seed, options.steps, options.positions, len(TERMS)]
    if not path.exists():
        # A new term starts at nothing.
        shipped = shipped_weights()[options.suits]
        point = [float(weight) for name in TERMS for weight in shipped.get(name, [0] * STAGES)]
        return Progress(settings, 0, point, [0.0] * len(point))
    try:
        progress = Progress(**json.loads(path.read_text()))
    except (TypeError, ValueError):
        sys.exit(f"{path} is not the progress of a fit. Name another file with --progress.")
    if progress.settings != settings:
        sys.exit(f"{path} is of a fit with other options or terms. Delete it, or name another --progress.")
    return progress


def main() -> None:
    options = _read_options()
    progress, deadline = _resume(options), time.monotonic() + 60 * options.minutes
    bar = tqdm(total=options.steps, initial=progress.step, unit="step", disable=None)
    with bar, ProcessPoolExecutor(options.jobs) as processes:
        while progress.step < options.steps:
            take_step(options, progress, processes)
            save(options.progress, json.dumps(asdict(progress)).encode())
            bar.update()
            if time.monotonic() > deadline:
                break
    if progress.step < options.steps:
        print(f"Paused. Run the same command to resume from {options.progress}.")
    else:
        mean = [total / (options.steps - options.steps // 2) for total in progress.total]
        save(options.output, _as_json(with_weights(options.suits, mean)).encode())
        print(f"Wrote {options.output}.")


if __name__ == "__main__":
    main()
