"""How far hints alone get, and how long one takes: ``python -m benchmarks.hints [DECKS]``.

A bot takes the first hint until there is none, and never undoes. The decks are random, so a few cannot be won.
"""

import sys
import time

from benchmarks.report import percentile, print_table, random_decks
from game import Game, View
from game.hints import hints

TARGETS = {1: "95%", 2: "30%", 4: ""}


def row(suits: int, count: int) -> list[object]:
    won, milliseconds = 0, []
    for deck in random_decks(suits, count):
        game = Game.start(deck)
        while not game.table.won:
            began = time.process_time()
            found = hints(View.of(game.table))
            milliseconds.append(1000 * (time.process_time() - began))
            if not found:
                break
            game = game.apply(found[0].action)
        won += game.table.won
    times = [f"{percentile(milliseconds, part):.1f} ms" for part in (0.5, 0.99, 1)]
    return [suits, f"{won} of {count} ({won / count:.1%})", TARGETS[suits], *times]


def main(count: int = 1000) -> None:
    rows = (row(suits, count if suits == 1 else count // 5) for suits in TARGETS)
    print_table(["Suits", "Won", "Target", "A hint, median", "99th percentile", "Slowest"], rows)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
