"""Takes the first hint until there is none, with whichever `game` is on the path: today's or the release's.

It reads a deck from each line of its input, and prints whether it won and the milliseconds of CPU for each hint.
"""

import json
import sys
import time

from game import Game, View
from game.cards import pack
from game.hints import hints


def follow(deck: list[str]) -> tuple[bool, list[float]]:
    game, milliseconds = Game.start(deck), []
    while not game.table.won:
        began = time.process_time()
        found = hints(View.of(game.table))
        milliseconds.append(1000 * (time.process_time() - began))
        if not found:
            break
        game = game.apply(found[0].action)
    return game.table.won, milliseconds


if __name__ == "__main__":
    hints(View.of(Game.start(pack(1)).table))
    for line in sys.stdin:
        print(json.dumps(follow(line.split())))
