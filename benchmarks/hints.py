"""How far hints alone get, and how long one takes, beside the release's: ``python -m benchmarks.hints [DECKS]``.

A player takes the first hint until there is none, and never undoes. The decks are random, so a few cannot be won.
"""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from benchmarks.report import percentile, print_table, random_decks, share
from game.cards import SUIT_COUNTS, Deck
from tests.outside import ROOT
from tests.upgrade import release


def follow_hints(decks: Sequence[Deck], *, released: bool) -> list[tuple[bool, list[float]]]:
    """For each deck, whether the hints won it, and the milliseconds of CPU that each took."""
    with tempfile.TemporaryDirectory() as folder:
        code = release.unpack(Path(folder)).parent if released else ROOT
        printed = subprocess.check_output(
            [sys.executable, "-P", Path(__file__).with_name("hint_follower.py")],
            input="\n".join(map(" ".join, decks)),
            env=os.environ | {"PYTHONPATH": str(code)},
            text=True,
        )
    return [(won, milliseconds) for won, milliseconds in map(json.loads, printed.splitlines())]


def rows(count: int) -> Iterator[list[object]]:
    for suits in SUIT_COUNTS:
        for name in ("Release", "Today"):
            games = follow_hints(random_decks(suits, count), released=name == "Release")
            milliseconds = [each for _, times in games for each in times]
            times = [f"{percentile(milliseconds, part):,.0f} ms" for part in (0.5, 0.99, 1)]
            yield [suits, name, share([won for won, _ in games]), *times]


def main(count: int = 100) -> None:
    print_table(["Suits", "Hints", "Won", "A hint, median", "99th percentile", "Slowest"], rows(count))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
