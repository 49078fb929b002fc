"""What the coach notices in a position. A cost is the sum of these features, each times its weight.

A *break* is where one run lies on another: a *step* if the ranks follow on, and otherwise a *misfit*. A run's *head*
is its highest card. Each name here is the index of the first of a group of features.
"""

from collections.abc import Iterable
from itertools import product

LOGIT = 1000
"""The cost that divides the odds of a good outcome by e."""

GUESSES: list[int] = []
"""The weight of each feature before any fitting."""


def _group(guesses: Iterable[int]) -> int:
    first = len(GUESSES)
    GUESSES.extend(guesses)
    return first


def _unknown(size: int) -> int:
    return _group([0] * size)


_RANKS = range(14)

# Of one pile. These guide the search.
BARE = _group([0, -40, 90, 180, 260, 340])  # it is empty, or a card is turning; by cards face down
TOP = _group(20 * (rank == 1) for rank in _RANKS)  # by the top card's rank
HEAD = _unknown(14)  # by the rank of the top run's head
RUN = _group(-4 * length**2 for _, length in product(range(3), range(13)))  # by runs above it, and length
KING_RUN = _unknown(13)  # a run from a king, by length
ACE_RUN = _unknown(13)  # a run to an ace, by length
BASE = _group(4 * rank * hidden - 3 * rank * (not hidden) for hidden, rank in product((0, 1), _RANKS))  # lowest card
CLEAR_BASE = _unknown(2 * 14)  # the same, with no misfit above it
STEP = _group([170] * 6)  # by whether cards are face down, and misfits above it
STEP_RANK = _unknown(14)  # by the upper card's rank
MISFIT_UPPER = _group([130] * 14)  # by the upper card's rank
MISFIT_LOWER = _unknown(14)  # by the lower card's
MISFIT_RISE = _group([0, 0, 0, 0, 25, 25, 25, 25])  # by the upper rank less the lower, from -4 to 3
TOP_MISFIT_UPPER = _unknown(14)  # the highest misfit, by its upper card's rank
TOP_MISFIT_LOWER = _unknown(14)  # and by its lower card's
KING_MISFIT = _unknown(6)  # by cards face down
KING_BURIES = _unknown(1)  # each face-up card under such a king
MISFITS = _group(280 + 80 * down + 30 * (count > 0) for down, count in product(range(6), range(6)))  # by both
BREAKS = _group(40 * (count > 0) for _, count in product(range(3), range(9)))  # by cards face down, and their count
CARDS = _group([0, 2])  # each face-up card, by whether any is face down
COMPLETED = _group([-1200])  # each run that has left the table

# Of the whole table, where a plan ends. A *prospect* is what comes next: 0 for a deal, 1 for a card that turns, and
# 2 for such a card with a column empty.
WHOLE_TABLE = len(GUESSES)
CONSTANT = _unknown(1)
RUNS = _unknown(9)  # by runs completed
HIDDEN = _unknown(16)  # by cards face down, in threes above six
OPEN_PILES = _unknown(11)  # by piles with nothing face down
CLEAN_PILES = _unknown(11)  # by those of them that have no misfit
SINGLE_PILES = _unknown(11)  # by those that are empty or one run, with no king
TURNING = _unknown(5 * 4)  # by cards turning, and empty columns
HOMES = _group([-4, -8, 0])  # by prospect: the odds that the next card will fit on a pile, in 32nds
SUIT_HOMES = _unknown(3)  # that it will fit in suit
TAKERS = _group([-4, -6, 0])  # that a top run will fit on it
SUIT_TAKERS = _unknown(3)  # that one will fit in suit
LOOSE = _unknown(3)  # by prospect: each top run that could move to another pile
LINKS = _unknown(2 * 13)  # each suit, by whether all of its ranks are in sight, and its different pairs that are joined
IN_SIGHT = _unknown(14)  # each suit, by its ranks in sight
ORPHANS = _unknown(1)  # each face-up card beyond the number of the next rank up
KINGS = _unknown(1)  # each face-up king

COUNT = len(GUESSES)
STAGES = 6
"""There is a set of weights for each number of deals left."""
