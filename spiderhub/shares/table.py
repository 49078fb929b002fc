"""The table on a shared result's page and in a link's picture. It is the same for every deal, so it spoils none."""

from typing import NamedTuple

from game.cards import SUITS

_COLUMNS = ["..KQJ", "...98", ".7654", "....A", "QJT98", "...32", "..T98", ".6543", "...KQ", "..876"]
"""From the top down. A dot is a card that is face down."""


class Card(NamedTuple):
    x: int
    y: int
    rank: str
    suit: str


def cards(suits: int) -> list[Card]:
    laid = []
    for at, column in enumerate(_COLUMNS):
        y = 12
        for mark in column:
            rank = {".": "", "T": "10"}.get(mark, mark)
            laid.append(Card(13 + 50 * at, y, rank, SUITS[(at + at // 4) % suits]))
            y += 21 if rank else 9
    return laid
