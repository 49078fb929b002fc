"""The solver beside the baseline, on random decks: ``python -m benchmarks.solver [DECKS]``.

Times are those of the CPU. A deck that is not won costs its whole ten seconds.
"""

import resource
import runpy
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

from benchmarks.report import percentile, print_table, random_decks
from game.cards import Deck
from game.solver import Outcome, shorten, solve
from game.table import lay_out
from tests.outside import SHARED

SECONDS = 10


def within(seconds: float) -> Callable[[], bool]:
    deadline = time.process_time() + seconds
    return lambda: time.process_time() > deadline


def ours(deck: Deck, seconds: float) -> bool:
    return solve(lay_out(deck), stop=within(seconds)).outcome is Outcome.WON


def rows(count: int) -> Iterator[list[object]]:
    solvers = {"SpiderHub": ours}
    if (baseline := SHARED / "baseline" / "solver.py").exists():
        solvers["Baseline"] = runpy.run_path(str(baseline))["solve"]
    for suits in (1, 2, 4):
        for name, wins in solvers.items():
            won, seconds = 0, []
            for deck in random_decks(suits, count):
                began = time.process_time()
                found = wins(deck, SECONDS)
                seconds.append(min(time.process_time() - began, SECONDS))
                won += bool(found)
            yield [suits, name, f"{won} of {count}", f"{percentile(seconds, 0.5):.3f} s", f"{sum(seconds):.1f} s"]


def peak_megabytes() -> float:
    """Of a process that reaches the widest searches: a minute of shortening, and one on a table that resists."""
    table = lay_out(random_decks(4, 1)[0])
    shorten(table, solve(table).actions, stop=within(60))
    # With an ace in place of one of its kings, the table cannot be won, and has too many positions to prove that.
    king = next(index for index, card in enumerate(table.stock) if card[0] == "K")
    solve(table._replace(stock=(*table.stock[:king], "AS", *table.stock[king + 1 :])), stop=within(60))
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def main(count: int = 200) -> None:
    print_table(["Suits", "Solver", "Won in 10 s", "Median", "In all"], rows(count))
    with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
        print(f"\nPeak memory: {fresh.submit(peak_megabytes).result():.0f} MB")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
