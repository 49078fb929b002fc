"""How far hints alone get, and how long one takes: ``python -m benchmarks.hints [DECKS]``.

A player takes the first hint until there is none, and never undoes. The decks are random, so a few cannot be won.
"""

import sys
import time
from collections.abc import Iterator

from benchmarks.report import percentile, print_table, random_decks, share
from game import Game, View, coach
from game.cards import SUIT_COUNTS, Deck
from game.hints import hints


def follow_hints(deck: Deck) -> tuple[bool, list[float]]:
    """Whether the hints won it, and the milliseconds of CPU that each took."""
    game, milliseconds = Game.start(deck), []
    while not game.table.won:
        began = time.process_time()
        found = hints(View.of(game.table))
        milliseconds.append(1000 * (time.process_time() - began))
        if not found:
            break
        game = game.apply(found[0].action)
    return game.table.won, milliseconds


def rows(count: int) -> Iterator[list[object]]:
    coach.warm_up()
    for suits in SUIT_COUNTS:
        games = list(map(follow_hints, random_decks(suits, count)))
        milliseconds = [each for _, times in games for each in times]
        times = [f"{percentile(milliseconds, part):,.0f} ms" for part in (0.5, 0.99, 1)]
        yield [suits, share([won for won, _ in games]), *times]


def main(count: int = 100) -> None:
    print_table(["Suits", "Won", "A hint, median", "99th percentile", "Slowest"], rows(count))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
