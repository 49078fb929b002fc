"""How far hints alone get, and how long one takes: ``python -m benchmarks.hints [DECKS]``.

A bot takes the first hint until there is none, and never undoes. The decks are random, so a few cannot be won.
"""

import sys
import time
from concurrent.futures import ProcessPoolExecutor
from statistics import mean

from benchmarks.report import percentile, print_table, random_decks
from game import Game, View
from game.cards import Deck
from game.hints import hints

TARGETS = {1: "95%", 2: "30%", 4: ""}


def follow(deck: Deck) -> tuple[bool, list[float]]:
    """Whether the bot wins, and the milliseconds of CPU that each hint took."""
    game, milliseconds = Game.start(deck), []
    while not game.table.won:
        began = time.process_time()
        found = hints(View.of(game.table))
        milliseconds.append(1000 * (time.process_time() - began))
        if not found:
            break
        game = game.apply(found[0].action)
    return game.table.won, milliseconds


def row(suits: int, count: int) -> list[object]:
    with ProcessPoolExecutor() as processes:
        games = list(processes.map(follow, random_decks(suits, count)))
    won, milliseconds = sum(won for won, _ in games), [each for _, times in games for each in times]
    figures = [percentile(milliseconds, 0.5), mean(milliseconds), percentile(milliseconds, 0.99), max(milliseconds)]
    times = [f"{figure:,.0f} ms" for figure in figures]
    return [suits, f"{won} of {count} ({won / count:.1%})", TARGETS[suits], *times]


def main(count: int = 400) -> None:
    rows = (row(suits, count // fewer) for suits, fewer in ((1, 1), (2, 5), (4, 20)))
    print_table(["Suits", "Won", "Target", "A hint, median", "Mean", "99th percentile", "Slowest"], rows)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
