"""This checkout's coach against another commit's, on the same decks: ``python -m benchmarks.versus HEAD``.

The decks are not those of the published figures, so choosing between versions here does not flatter those. Runs and
cards turned show a gain in fewer games than wins do.
"""

import argparse
import json
import math
import subprocess
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from statistics import mean, stdev
from tempfile import TemporaryDirectory

from benchmarks.report import print_table, random_decks
from game.cards import SUIT_COUNTS, Deck

ROOT = Path(__file__).parent.parent
FIGURES = ("Won, %", "Runs", "Cards turned", "CPU a game, ms")

# Each version runs this in a process of its own, from a folder that has its `game`.
_PLAY = """
import json, sys, time
from game.coach import warm_up
from game.coach.bots import Bot
from game.table import lay_out

decks, positions = json.load(sys.stdin)
warm_up()
for deck in decks:
    began = time.process_time()
    _, end = Bot(positions, 0).play(lay_out(deck))
    print([100 * end.won, len(end.runs), end.turned, 1000 * (time.process_time() - began)])
"""


def play(folder: Path, decks: list[Deck], positions: int) -> list[list[float]]:
    """`FIGURES` for each deck."""
    asked = json.dumps([decks, positions])
    answer = subprocess.check_output([sys.executable, "-c", _PLAY], input=asked, cwd=folder, text=True)
    return [json.loads(line) for line in answer.splitlines()]


def compared(theirs: Sequence[float], ours: Sequence[float]) -> list[str]:
    gains = [own - other for own, other in zip(ours, theirs, strict=True)]
    error = 1.96 * stdev(gains) / math.sqrt(len(gains))
    return [f"{mean(theirs):.2f}", f"{mean(ours):.2f}", f"{mean(gains):+.2f} ± {error:.2f}"]


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.versus", description=__doc__)
    parser.add_argument("commit")
    parser.add_argument("--suits", type=int, choices=SUIT_COUNTS, default=4)
    parser.add_argument("--decks", type=int, default=2000)
    parser.add_argument("--positions", type=int, default=2000, help="for each search")
    options = parser.parse_args()
    if options.decks < 2 or options.positions < 1:
        parser.error("--decks must be at least 2, and --positions at least 1")
    archive = subprocess.run(["git", "archive", options.commit, "game"], cwd=ROOT, stdout=subprocess.PIPE, check=False)
    if archive.returncode:
        parser.error(f"git cannot give the coach of {options.commit}")
    decks = random_decks(options.suits, options.decks, series="versus")
    with TemporaryDirectory() as folder, ThreadPoolExecutor() as threads:
        subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
        versions = list(threads.map(partial(play, decks=decks, positions=options.positions), [Path(folder), ROOT]))
    theirs, ours = (zip(*games, strict=True) for games in versions)
    rows = ([name, *compared(before, after)] for name, before, after in zip(FIGURES, theirs, ours, strict=True))
    print_table(["Figure", options.commit, "This checkout", "Gain, with its 95% interval"], rows)


if __name__ == "__main__":
    main()
