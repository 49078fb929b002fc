"""Train the coach's network for one suit count: ``python -m scripts.train_coach 4``.

In each round the coach plays new shuffles with the network so far, which then learns from the games of the last rounds.
It goes on from the shipped network, so give each training a seed of its own. Stop it at any time, and it resumes where
it was. On one machine, the same options give the same network, whatever the number of processes.
"""

import argparse
import io
import pickle
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from hashlib import shake_128
from pathlib import Path
from statistics import mean

import numpy as np
from tqdm import tqdm

from game.cards import SUIT_COUNTS
from game.coach.engine.searcher import Playout, Searcher
from game.coach.weights import network_file, shipped_network, shipped_weights
from game.table import RUNS_TO_WIN
from scripts.learner import Learner
from scripts.long_runs import positive, run_parser, save

ROUND, BATCH = 2000, 24
"""Games."""
KEPT_ROUNDS = 40
REPLAYS = 5
"""How many games it learns from for each that it plays."""


@dataclass
class Progress:
    settings: tuple[int, int, int, bool]
    rounds: int
    learner: Learner


def _number(name: str) -> int:
    return int.from_bytes(shake_128(name.encode()).digest(7))


def _round_file(folder: Path, number: int) -> Path:
    return folder / f"round-{number}.pickle"


def play_round(options: argparse.Namespace, progress: Progress, processes: ProcessPoolExecutor) -> list[Playout]:
    searcher = Searcher(options.suits, shipped_weights(options.suits), progress.learner.network())
    seeds = [_number(f"game {options.seed} {progress.rounds} {game}") for game in range(ROUND)]
    return list(processes.map(partial(searcher.play_out, positions=options.positions), seeds, chunksize=50))


def study(learner: Learner, games: list[Playout], name: str) -> None:
    dice = np.random.default_rng(_number(name))
    for _ in range(ROUND * REPLAYS // BATCH):
        learner.learn([games[index] for index in dice.integers(len(games), size=BATCH)])


def _read_options() -> argparse.Namespace:
    parser = run_parser("train_coach", __doc__)
    parser.add_argument("suits", type=int, choices=SUIT_COUNTS)
    parser.add_argument("--rounds", type=positive, default=100, help=f"of {ROUND} games each (default: 100)")
    parser.add_argument("--positions", type=positive, default=1500, help="for each search (default: 1500)")
    parser.add_argument("--afresh", action="store_true", help="start from nothing, as changed features require")
    parser.add_argument("--progress", type=Path, help="the folder to resume from (default: coach-training-SUITS)")
    parser.add_argument("--output", type=Path, help="default: the shipped network")
    options = parser.parse_args()
    options.progress = options.progress or Path(f"coach-training-{options.suits}")
    options.output = options.output or Path(str(network_file(options.suits)))
    if not (options.progress.parent.is_dir() and options.output.parent.is_dir()) or options.progress.is_file():
        parser.error("--progress names a folder, and both it and --output must be in folders that exist")
    return options


def _resume(options: argparse.Namespace, path: Path) -> Progress:
    settings = options.suits, options.seed, options.positions, options.afresh
    if path.exists():
        progress = Progress(*pickle.loads(path.read_bytes()))
        if progress.settings != settings:
            sys.exit(f"{path.parent} is of a training with other options. Delete it, or name another --progress.")
        return progress
    if options.afresh:
        return Progress(settings, 0, Learner.at_random(np.random.default_rng(_number(f"start {options.seed}"))))
    return Progress(settings, 0, Learner.starting_from(shipped_network(options.suits)))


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
            played = play_round(options, progress, processes)
            games = [*games, *played][-KEPT_ROUNDS * ROUND :]
            study(progress.learner, games, f"study {options.seed} {progress.rounds}")
            save(_round_file(folder, progress.rounds), pickle.dumps(played))
            progress.rounds += 1
            save(state, pickle.dumps((progress.settings, progress.rounds, progress.learner)))
            _round_file(folder, progress.rounds - KEPT_ROUNDS - 1).unlink(missing_ok=True)
            bar.set_postfix(won=f"{mean(len(game.end.runs) == RUNS_TO_WIN for game in played):.0%}", refresh=False)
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
