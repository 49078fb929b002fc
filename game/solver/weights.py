"""What the searches like and dislike. The numbers were fitted on random decks; docs/solver.md gives the method."""

from typing import NamedTuple


class Weights(NamedTuple):
    """Costs, as whole numbers so that every machine orders positions alike. A search tries the cheapest first.

    Each run pays for what it lies on, and each column for its top card.
    """

    floor: int  # a run that is the lowest in its column
    king_floor: int  # the same, headed by a king
    floor_per_deal: int  # added to both for each deal made: empty columns count for more as the game goes on
    off_suit: int  # on a face-up card one rank higher
    misfit: int  # on any other card
    king_misfit: int  # the same, headed by a king
    hidden: int  # added to both where that card is face down
    hidden_in_suit: int  # on a face-down card that it would continue
    hidden_off_suit: int  # on a face-down card one rank higher, of another suit
    card: int  # each card on the table
    long_run: int  # taken off for the square of each run's length
    ace: int  # an ace on top, since nothing goes on it
    next_in_suit: int  # taken off where the next deal continues the top run
    next_off_suit: int  # taken off where the next deal's card fits, in another suit
    jitter: int  # the range of an arbitrary extra cost, which makes each attempt go its own way
    move: int  # each move made so far
    stale: int  # each doubling of the visits to the less visited of the two piles that a move makes
    familiar: int  # the same for the more visited


ANY_WIN = Weights(
    floor=1554, king_floor=2022, floor_per_deal=362, off_suit=1411, misfit=757, king_misfit=1054, hidden=317,
    hidden_in_suit=692, hidden_off_suit=1023, card=100, long_run=9, ace=732, next_in_suit=782, next_off_suit=404,
    jitter=300, move=-77, stale=1851, familiar=407,
)  # fmt: skip

# By the number of suits on the table.
SHORT_WIN = {
    1: Weights(
        floor=-76, king_floor=574, floor_per_deal=184, off_suit=1357, misfit=958, king_misfit=1723, hidden=-30,
        hidden_in_suit=1131, hidden_off_suit=342, card=19, long_run=11, ace=241, next_in_suit=896, next_off_suit=67,
        jitter=20, move=667, stale=683, familiar=388,
    ),
    2: Weights(
        floor=582, king_floor=1231, floor_per_deal=101, off_suit=1667, misfit=897, king_misfit=1844, hidden=190,
        hidden_in_suit=1157, hidden_off_suit=570, card=35, long_run=13, ace=170, next_in_suit=464, next_off_suit=11,
        jitter=20, move=663, stale=988, familiar=533,
    ),
    4: Weights(
        floor=1223, king_floor=1590, floor_per_deal=13, off_suit=1497, misfit=1080, king_misfit=1732, hidden=473,
        hidden_in_suit=1450, hidden_off_suit=843, card=45, long_run=11, ace=322, next_in_suit=424, next_off_suit=37,
        jitter=20, move=339, stale=1139, familiar=586,
    ),
}  # fmt: skip
