"""What the coach's network is told about the table at which a plan ends. No feature names a suit.

Each entry is a grid, and a pile or a table has one cell of it, or one for each of its runs, columns, ranks or suits.
A count that is too large for its grid is taken as the last.

A *sequence* is runs whose ranks follow on, and `terms.py` has the other words. A run's *head* is its highest card. Its
*footing* is what it lies on: the floor, a card face down, a step or a misfit. Its *level* is 0 on top, 1 in the rest of
the top sequence, 2 in the next sequence and 3 below that. A *pack* is 0, 1 or 2, for one, two or four suits.
"""

from math import prod

from game.coach.terms import STAGES

PACKS, LEVELS, FOOTINGS, RANKS = 3, 4, 4, 14

FEATURES: dict[str, tuple[int, ...]] = {
    # Of one pile.
    "stage": (PACKS, STAGES, 2),  # the pack; deals left; whether a card is face down
    "bare": (6,),  # cards face down, with none face up
    "misfits": (6, 6),  # cards face down; misfits
    "steps": (2, 8),  # whether a card is face down; steps
    "top": (RANKS,),
    "base": (6, RANKS),  # cards face down; the head of the lowest run
    "run": (RANKS, RANKS),  # its head; its length
    "head": (LEVELS, FOOTINGS, RANKS),
    "sighted": (5, 3, RANKS),  # ranks of its suit that are out of sight; sequences above it; its length
    "misfit": (RANKS, RANKS),  # the upper rank; the lower
    "sequence": (4, 4, 8),  # sequences above it; its steps; unseen cards that its head could go on
    "end": (3, RANKS, 3),  # sequences above a sequence; its lowest rank; a third of the unseen cards that fit on it
    # Of a pile among the others.
    "turning": (6, 2, 6),  # cards face down; whether it is the first to turn; the odds that its card fits on a pile
    "column": (3, 5, 4, 4),  # cards face down; sequences that fit on no pile; steps; misfits
    "blocked": (3, 3, 5, 4),  # cards face down; empty columns; runs that fit on no pile; sequences with no home near
    "awaited": (3, 3, 7),  # cards face down; sequences that fit on no pile; unseen cards that the lowest could go on
    "movable": (FOOTINGS, 3, 2),  # a top run's footing; whether it fits on a pile, and in suit; whether a card turns
    "wanted": (3, 3, 4, 2),  # for its top rank: other such tops; top and other sequences that need it; one in suit
    # Of the whole table.
    "ending": (PACKS, STAGES, 5, 4),  # the pack; deals left; cards turning; empty columns
    "hidden": (STAGES, 23),  # deals left; half the cards that stay face down
    "runs": (STAGES, 9),  # deals left; completed runs
    "homes": (2, 17),  # whether a card is turning; the odds that the next fits on a pile
    "takers": (2, 17),  # that a top run fits on it
    "suited": (2, 17),  # and of either in suit
    "outs": (2, 2, 12),  # whether a card is turning; the odds that the next is all it takes to empty a pile, or to turn
    "ready": (3, 9, 9),  # as the first card turns: empty columns, and the first two of those odds
    "ready_suited": (2, 17),  # whether a column is empty then; the third
    "spent": (3, 3, 4),  # empty columns as the first card turns, and at the end; cards turning
    "undone": (4, 6, 4),  # after the first card turns: misfits lifted, and joins gained; cards turning
    "mates": (LEVELS, LEVELS, 6),  # the levels of two runs; how many such pairs would join in suit
    "fits": (3, 3, 8),  # the sequences above two sequences; how many ranks of such pairs would fit
    "demand": (3, 3, 3, 3, 4),  # for a rank: top and other sequences that end in it, and that need it; its cards unseen
    "supply": (RANKS, 9),  # a rank; its cards unseen
    "suit_joins": (6, 13),  # for a suit: ranks out of sight; different joins
    "suit_reach": (4, 8, 6),  # ranks out of sight, not in a top sequence, and not in the top two
    "suit_stage": (STAGES, 6, 5),  # deals left; ranks out of sight; a third of its different joins
}

CELLS = sum(map(prod, FEATURES.values()))
UNITS = 64
"""Each pile's features are summed into its units. Those, with the table's features, are summed into the table's."""
ONE = 1024
"""The whole number that stands for a weight of 1."""
