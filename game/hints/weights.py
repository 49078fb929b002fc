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
    column=(860, 880, 1240, 1260, 1480, 1520), king_on_floor=-35, rank_below_king=10, king_on_hidden=-30,
    rank_on_hidden=2, card_on_hidden=13, off_suit=0, off_suit_on_top=0, misfit=110, king_misfit=-35, inversion=100,
    breaks=(0, 120, 110, 130), breaks_on_hidden=(0, 195, 150, 30), ace=65, move=12, delay=140, long_run=6, turn=1130,
    run=1300, gap=1050, top_rank=66, head_rank=70,
)  # fmt: skip
MIXED_SUITS = Weights(
    column=(1109, 978, 1205, 1256, 1420, 1573), king_on_floor=41, rank_below_king=6, king_on_hidden=-51,
    rank_on_hidden=17, card_on_hidden=7, off_suit=475, off_suit_on_top=26, misfit=56, king_misfit=-47, inversion=111,
    breaks=(0, 160, 143, 124), breaks_on_hidden=(0, 151, 182, 154), ace=69, move=10, delay=18, long_run=8, turn=1172,
    run=1645, gap=835, top_rank=73, head_rank=56,
)  # fmt: skip
