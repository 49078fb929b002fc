"""What the planner likes and dislikes. The numbers were fitted on random decks; docs/solver.md gives the method."""

from typing import NamedTuple


class Weights(NamedTuple):
    """Costs, as whole numbers so that every machine gives the same hints. A break is where one run lies on another."""

    column: tuple[int, ...]  # a column that is not empty, by its count of face-down cards
    king_on_floor: int  # its lowest card is a king, and none is face down
    rank_below_king: int  # the same place, for each rank below the king
    king_on_hidden: int  # a king lies on a face-down card
    rank_on_hidden: int  # the same place, for each rank of any other card
    card_on_hidden: int  # each face-up card above face-down ones
    off_suit: int  # a break between neighbouring ranks
    off_suit_on_top: int  # added where no misfit lies above it
    misfit: int  # any other break
    king_misfit: int  # added where the upper card is a king
    inversion: int  # added where the upper card is not the lower in rank
    breaks: tuple[int, ...]  # by the column's count of breaks, up to three
    breaks_on_hidden: tuple[int, ...]  # the same, where it has face-down cards
    ace: int  # an ace on top, since nothing goes on it
    move: int  # each move of a plan
    # The rest are gains.
    long_run: int  # the square of each run's length
    turn: int  # a card turns
    run: int  # a run is completed
    gap: int  # a column is empty when either happens
    top_rank: int  # failing that, each rank on which a card could be put
    head_rank: int  # and each rank that could be put on a card


WEIGHTS = Weights(
    column=(600, 900, 1100, 1250, 1400, 1500), king_on_floor=-150, rank_below_king=5, king_on_hidden=50,
    rank_on_hidden=0, card_on_hidden=0, off_suit=200, off_suit_on_top=20, misfit=300, king_misfit=50, inversion=50,
    breaks=(0, 150, 200, 220), breaks_on_hidden=(0, 100, 150, 170), ace=30, move=15, long_run=3, turn=400, run=500,
    gap=200, top_rank=20, head_rank=10,
)  # fmt: skip
