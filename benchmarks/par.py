"""The length of shortened wins on the reference decks, at ten seconds each: ``python -m benchmarks.par``."""

from statistics import median

from benchmarks.report import print_table
from benchmarks.solver import SECONDS, within
from game import Move
from game.cards import Deck
from game.reading import read_cards
from game.solver import shorten, solve
from game.table import lay_out
from tests.outside import SHARED

TARGETS = {1: 90, 2: 105, 4: 160}


def moves(deck: Deck) -> int:
    """As `spiderhub solve --shorten` does it."""
    table, stop = lay_out(deck), within(SECONDS)
    return sum(isinstance(action, Move) for action in shorten(table, solve(table, stop=stop).actions, stop=stop))


def main() -> None:
    if not (path := SHARED / "oracle" / "decks.txt").exists():
        print("Skipped: the reference decks are missing.")
        return
    decks = [tuple(read_cards(line)) for line in path.read_text().splitlines()]
    rows = (
        [suits, median(moves(deck) for deck in decks if len({card[1] for card in deck}) == suits), target]
        for suits, target in TARGETS.items()
    )
    print_table(["Suits", "Median moves", "Target"], rows)


if __name__ == "__main__":
    main()
