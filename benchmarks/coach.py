"""The house bots, lessons and grades, on random decks with no undo: ``python -m benchmarks.coach``.

The tapper, a beginner from among the files beside the clone, checks the bots from outside.
"""

import argparse
import random
import time
from collections.abc import Iterator
from functools import cache
from itertools import pairwise, product
from statistics import mean, median
from typing import NamedTuple

from benchmarks.blunders import BLUNDERS, plant
from benchmarks.hints import follow_hints
from benchmarks.report import print_table, random_decks, share
from game import Deal, Game, Move
from game.cards import SUIT_COUNTS, Deck
from game.coach import LEVELS, Grade, autoplay, grade, lessons, warm_up
from game.table import RUNS_TO_WIN
from tests.outside import tapper


class Played(NamedTuple):
    actions: list[Move | Deal]
    end: Game
    seconds: float

    @property
    def standing(self) -> tuple[int, ...]:
        """As in a match."""
        return *self.end.best, -self.end.moves


@cache
def played(deck: Deck, level: int) -> Played:
    began = time.process_time()
    actions = autoplay(deck, level)
    return Played(actions, Game.start(deck).replay(actions), time.process_time() - began)


def strength(scale: float) -> None:
    def row(suits: int) -> list[object]:
        games = [played(deck, LEVELS[-1]) for deck in random_decks(suits, round(scale * (1000 if suits == 4 else 500)))]
        seconds, moves = [game.seconds for game in games], [game.end.moves for game in games if game.end.table.won]
        won = share([game.end.table.won for game in games])
        return [suits, won, f"{mean(seconds):.1f} s", f"{max(seconds):.1f} s", median(moves) if moves else ""]

    heads = ["Suits", "Level 5 won", "CPU a game", "Slowest", "Moves in a win, median"]
    print_table(heads, map(row, SUIT_COUNTS))


def ladder(scale: float) -> None:
    play = tapper()

    def rows() -> Iterator[list[object]]:
        for suits in SUIT_COUNTS:
            decks = random_decks(suits, round(scale * 300))
            tapped = [play(deck, number) for number, deck in enumerate(decks)]
            levels = [[played(deck, level).standing for deck in decks] for level in LEVELS]
            wins = (mean(runs == RUNS_TO_WIN for runs, *_ in games) for games in (tapped, *levels))
            yield [suits, "Wins", *(f"{part:.0%}" for part in wins)]
            yield [suits, "Beats the level below", "", "", *(beats(high, low) for low, high in pairwise(levels))]
            yield [suits, "Beats the tapper", "", *(beats(games, tapped) for games in levels)]

    print_table(["Suits", "Figure", "The tapper", *(f"Level {level}" for level in LEVELS)], rows())


def beats(standings: list[tuple[int, ...]], rivals: list[tuple[int, ...]]) -> str:
    """A tie counts as half."""
    return f"{mean((own > rival) + (own == rival) / 2 for own, rival in zip(standings, rivals, strict=True)):.0%}"


def teaching(scale: float) -> None:
    dice, seconds = random.Random(0), []
    found: dict[str, list[bool]] = {name: [] for name in BLUNDERS}
    decks = [deck for suits, count in ((4, 50), (2, 25), (1, 25)) for deck in random_decks(suits, round(scale * count))]
    blamed = [bool(lessons(deck, played(deck, LEVELS[-1]).actions)) for deck in decks]
    for deck, (name, blunders) in product(decks, BLUNDERS.items()):
        if planted := plant(blunders, deck, played(deck, LEVELS[-1]).actions, dice):
            found[name].append(planted[0] in [lesson.seq for lesson in lessons(deck, planted[1])])
    # A weaker player's games have more to look into than the coach's own.
    for deck in random_decks(2, round(scale * 40)):
        if len(actions := played(deck, 3).actions) >= 100:
            began = time.process_time()
            lessons(deck, actions)
            seconds.append(time.process_time() - began)
    rows = [
        *([f"Found: {name}", share(each)] for name, each in found.items()),
        ["Games with none planted that get a lesson", share(blamed)],
        [
            f"CPU for the slowest of {len(seconds)} games by level 3, of 100 moves or more",
            f"{max(seconds, default=0):.1f} s",
        ],
    ]
    print_table(["Lessons", "Figure"], rows)


def grades(scale: float) -> None:
    decks, began = random_decks(2, round(scale * 150)), time.process_time()
    graded = list(map(grade, decks))
    print(f"\nA grade takes {(time.process_time() - began) / len(decks):.2f} s of CPU.")
    games = list(zip(graded, map(follow_hints, decks), strict=True))
    rows = [[each, share([won for given, (won, _) in games if given is each])] for each in Grade]
    print_table(["Two-suit decks", "Won by following the hints"], rows)


FIGURES = {"strength": strength, "ladder": ladder, "lessons": teaching, "grades": grades}


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.coach", description=__doc__)
    parser.add_argument("--figures", nargs="+", choices=FIGURES, default=list(FIGURES))
    parser.add_argument("--scale", type=float, default=1, help="of the number of decks")
    options = parser.parse_args()
    if not 0.02 <= options.scale <= 1000:
        parser.error("--scale must be from 0.02 to 1000")
    warm_up()
    for name in options.figures:
        FIGURES[name](options.scale)


if __name__ == "__main__":
    main()
