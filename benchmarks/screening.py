"""Whom screening takes for a follower of the coach, and at what cost: ``python -m benchmarks.screening [DECKS]``.

No games of people's were at hand. The mirrored bot stands in for an honest expert, and levels 1 to 3 for ordinary
players. Level 4 is mostly the coach itself, with a shorter search.
"""

import sys
import time
from collections.abc import Callable
from functools import partial
from statistics import mean

from benchmarks.report import print_table, random_decks
from game import Deal, Game, Move, View
from game.actions import COLUMNS
from game.cards import SUIT_COUNTS, Deck, suit_count
from game.coach import LEVELS, autoplay, course, warm_up
from game.coach.bots import bot_for
from game.hints import hints
from game.table import Table, lay_out
from spiderhub.moderation.coach_lines import coach_followed
from spiderhub.moderation.lines import FEWEST_MOVES


def by_hints(deck: Deck) -> list[Move | Deal]:
    game, line = Game.start(deck), []
    while not game.table.won and (found := hints(View.of(game.table))):
        line.append(found[0].action)
        game = game.apply(line[-1])
    return line


def mirrored(deck: Deck) -> list[Move | Deal]:
    """The strongest bot, reading the table from the other side: all of its skill, and other choices among equals."""
    table = lay_out(deck)
    deals = [table.stock[first : first + COLUMNS] for first in range(0, len(table.stock), COLUMNS)]
    mirror = Table(table.columns[::-1], tuple(card for cards in deals for card in reversed(cards)))
    line, last = bot_for(suit_count(deck), LEVELS[-1]).play(mirror)[0], COLUMNS - 1
    return [Move(last - one.source, last - one.target, one.count) if isinstance(one, Move) else one for one in line]


def row(name: str, play: Callable[[Deck], list[Move | Deal]], count: int) -> list[object]:
    flagged, seconds = [], []
    for deck in (deck for suits in SUIT_COUNTS for deck in random_decks(suits, count)):
        if len(line := play(deck)) >= FEWEST_MOVES:
            # Screening runs in a process that has not seen the game being played.
            course.cached_line.cache_clear()
            began = time.process_time()
            flagged.append(coach_followed(deck, line) is not None)
            seconds.append(time.process_time() - began)
    return [name, f"{sum(flagged)} of {len(flagged)}", f"{mean(seconds):.2f} s", f"{max(seconds):.2f} s"]


def main(count: int = 5) -> None:
    warm_up()
    players = {f"Level {level}": partial(autoplay, level=level) for level in LEVELS}
    others = {"The first hint": by_hints, "Level 5, mirrored": mirrored}
    rows = (row(name, play, count) for name, play in (players | others).items())
    print_table(["Player", "Flagged", "CPU a game", "Most"], rows)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
