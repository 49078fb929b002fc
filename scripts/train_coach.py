"""Train the coach's network: ``python -m scripts.train_coach``.

In each round the coach plays new shuffles of every suit count, while its network learns from the games of past rounds.
It goes on from the shipped network, so give each training a seed of its own. Stop it at any time, and it resumes where
it was. On one machine, the same options give the same network, whatever the number of processes.
"""

import argparse
import io
import pickle
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from hashlib import shake_128
from itertools import cycle
from pathlib import Path

import numpy as np
from tqdm import tqdm

from game.coach.engine.searcher import Searcher, Study
from game.coach.weights import NETWORK_FILE, shipped_network, shipped_weights
from scripts.learner import Learner
from scripts.long_runs import positive, run_parser, save

ROUND, BATCH = 1200, 16
"""Games."""
SUITS = (4, 2, 4, 2, 4, 1)
"""Of the games, in turn."""
KEPT_ROUNDS = 60
REPLAYS = 4
"""How many games it learns from for each that it plays."""
LAST_RATE = 0.2
"""The rate of learning falls steadily, to this share of the first."""


@dataclass
class Progress:
    settings: tuple[object, ...]
    rounds: int
    learner: Learner


def _number(name: str) -> int:
    return int.from_bytes(shake_128(name.encode()).digest(7))


def _round_file(folder: Path, number: int) -> Path:
    return folder / f"round-{number}.pickle"


def start_round(options: argparse.Namespace, progress: Progress, processes: ProcessPoolExecutor) -> Iterator[Study]:
    study = partial(Searcher(shipped_weights(), progress.learner.network()).study, positions=options.positions)
    seeds = [_number(f"game {options.seed} {progress.rounds} {game}") for game in range(ROUND)]
    return processes.map(study, cycle(SUITS), seeds, chunksize=30)


def learn(options: argparse.Namespace, progress: Progress, games: list[Study]) -> None:
    dice = np.random.default_rng(_number(f"study {options.seed} {progress.rounds}"))
    rate = options.rate * (1 - (1 - LAST_RATE) * progress.rounds / options.rounds)
    # While there are few games, going over them as often would teach it their luck.
    for _ in range(min(ROUND * REPLAYS, len(games) // 2) // BATCH):
        progress.learner.learn([games[index] for index in dice.integers(len(games), size=BATCH)], rate)


def _read_options() -> argparse.Namespace:
    parser = run_parser("train_coach", __doc__)
    parser.add_argument("--rounds", type=positive, default=300, help=f"of {ROUND} games each (default: 300)")
    parser.add_argument("--rate", type=float, default=0.0005, help="of learning, at first (default: 0.0005)")
    parser.add_argument("--afresh", action="store_true", help="start from nothing, as changed features require")
    parser.add_argument("--progress", type=Path, default=Path("coach-training"), help="the folder to resume from")
    parser.add_argument("--output", type=Path, default=Path(str(NETWORK_FILE)), help="default: the shipped network")
    options = parser.parse_args()
    if not 0 < options.rate < 1:
        parser.error("--rate must be between 0 and 1")
    if not (options.progress.parent.is_dir() and options.output.parent.is_dir()) or options.progress.is_file():
        parser.error("--progress names a folder, and both it and --output must be in folders that exist")
    return options


def _resume(options: argparse.Namespace, path: Path) -> Progress:
    settings = options.seed, options.rounds, options.positions, options.rate, options.afresh
    if path.exists():
        progress = Progress(*pickle.loads(path.read_bytes()))
        if progress.settings != settings:
            sys.exit(f"{path.parent} is of a training with other options. Delete it, or name another --progress.")
        return progress
    if options.afresh:
        return Progress(settings, 0, Learner.at_random(np.random.default_rng(_number(f"start {options.seed}"))))
    return Progress(settings, 0, Learner.starting_from(shipped_network()))


def main() -> None:
    options = _read_options()
    folder, deadline = options.progress, time.monotonic() + 60 * options.minutes
    folder.mkdir(exist_ok=True)
    progress = _resume(options, state := folder / "learner.pickle")
    kept = range(progress.rounds)[-KEPT_ROUNDS:]
    games = [game for number in kept for game in pickle.loads(_round_file(folder, number).read_bytes())]
    bar = tqdm(total=options.rounds, initial=progress.rounds, unit="round", disable=None)
    with bar, ProcessPoolExecutor(options.jobs) as processes:
        while progress.rounds < options.rounds:
            playing = start_round(options, progress, processes)
            learn(options, progress, games)
            played = list(playing)
            games = [*games, *played][-KEPT_ROUNDS * ROUND :]
            save(_round_file(folder, progress.rounds), pickle.dumps(played))
            progress.rounds += 1
            save(state, pickle.dumps((progress.settings, progress.rounds, progress.learner)))
            _round_file(folder, progress.rounds - KEPT_ROUNDS - 1).unlink(missing_ok=True)
            bar.update()
            if time.monotonic() > deadline:
                break
    if progress.rounds < options.rounds:
        print(f"Paused. Run the same command to resume from {folder}.")
    else:
        np.save(content := io.BytesIO(), progress.learner.network())
        save(options.output, content.getvalue())
        print(f"Wrote {options.output}.")


if __name__ == "__main__":
    main()
