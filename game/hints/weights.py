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
    delay: int  # added for each move before the first card turns, since that card may change the plan
    # The rest are gains.
    long_run: int  # the square of each run's length
    turn: int  # a card turns
    run: int  # a run is completed
    gap: int  # a column is empty when either happens
    top_rank: int  # failing that, each rank on which a card could be put
    head_rank: int  # and each rank that could be put on a card


ONE_SUIT = Weights(
    column=(889, 880, 1267, 1217, 1490, 1457), king_on_floor=-45, rank_below_king=7, king_on_hidden=32,
    rank_on_hidden=3, card_on_hidden=12, off_suit=0, off_suit_on_top=0, misfit=117, king_misfit=-37, inversion=120,
    breaks=(0, 117, 116, 134), breaks_on_hidden=(0, 196, 147, 9), ace=75, move=14, delay=147, long_run=5, turn=1073,
    run=1288, gap=1029, top_rank=67, head_rank=82,
)  # fmt: skip
MIXED_SUITS = Weights(
    column=(1009, 925, 1203, 1229, 1433, 1539), king_on_floor=-36, rank_below_king=-4, king_on_hidden=-22,
    rank_on_hidden=13, card_on_hidden=10, off_suit=377, off_suit_on_top=21, misfit=-35, king_misfit=-39, inversion=-4,
    breaks=(0, 174, 173, 182), breaks_on_hidden=(0, 161, 189, 66), ace=24, move=8, delay=100, long_run=3, turn=1051,
    run=1110, gap=759, top_rank=75, head_rank=58,
)  # fmt: skip
