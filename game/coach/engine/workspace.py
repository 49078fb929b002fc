"""The memory that a search works in. It is one record, so compiled functions pass a single pointer and never allocate.

A card is 16 times its suit plus its rank, so cards differ by one along a run.
"""

from typing import Any, TypeAlias

import numpy as np

from game.actions import COLUMNS
from game.cards import DECK_SIZE
from game.coach.engine.compiling import VERSION
from game.coach.features import CELLS, FEATURES, LEVELS, UNITS
from game.coach.terms import STAGES, TERMS

Workspace: TypeAlias = Any
Workspaces: TypeAlias = Any
"""An array of one. Python passes this to compiled code, since NumPy takes milliseconds to hand over a bare record."""

ACE, KING = 1, 13
RANK_BITS = 15
CARD_CODES = 64
MOST_PILES = 2**16
MOST_POSITIONS = 100_000
"""For one search."""
MOST_EDGES = 2**20
MOST_MOVES = 250
BUCKETS = 4096
RESULTS = 8192


def _record(**fields: Any) -> np.dtype[np.void]:
    return np.dtype(list(fields.items()), align=True)


_PILE = _record(
    key="u8",  # a hash of its cards
    cost="i4",
    visits="u4",  # how often the search has looked at a move that made it
    onto=("u2", 4),  # by suit, the pile with the next lower card added, or 0 if that has not been met
    parent="u2",  # without its top card
    below="u2",  # without its top run
    top="u1",
    run="u1",
    size="u1",  # cards face up
    down="u1",
    joins="i8",  # a bit for each card that lies on the next of its suit
    homes="i8",  # a bit for each top card that its run could move to, whole or in suit; bit 0 is an empty column
    splits="i8",  # the same, for the other ways to move part of its run
    reach="u2",  # a bit for each rank that lies under no misfit
    work="u1",  # about how many moves would empty it
    misfits="u1",
    priced="?",
    weighed="?",
)
"""A column's contents, stored and priced once however many positions share it. The first six have nothing face up."""

_OUTLINE = _record(
    units=("i2", UNITS),
    ends=("i8", LEVELS),  # by level, a bit for the lowest card of each run
    heads=("i8", LEVELS),  # and for the highest
    cards=("i8", LEVELS),  # by the sequences above it, a bit for each card
    open_ranks=("u2", LEVELS),  # and for each rank that ends a sequence
    needed_ranks=("u2", LEVELS),  # and that a sequence could go on
    open_counts="i8",  # the same ranks counted, in four bits each
    needed_counts="i8",
    needs="i8",  # a bit for each rank that a sequence must go on, to empty the pile
    steps="u1",
    footing="u1",  # of the top run
)
"""What the network has made of a pile."""

_NODE = _record(
    key="u8",  # the sum of its piles' keys, so the order of the columns does not matter
    cost="i4",
    toll="i4",  # for the moves that led to it
    parent="u4",
    first_turn="u4",  # the node on the way here at which a card first turned
    piles=("u2", COLUMNS),
    move=("u1", 3),
    depth="u1",
    runs="u1",
    turning="u1",
    empty="u1",
)
"""A position that the search has looked at."""

_EDGE = _record(next="u4", parent="u4", giver="u2", taker="u2", source="u1", target="u1", count="u1", completes="u1")
"""A move in the queue, with the piles that it makes."""

_RESULT = _record(key="i8", cost="i4", giver="u2", taker="u2", completes="u1", emptied="i1")
"""What a move makes of its source and target, and how it changes the cost and the number of empty columns."""

_TABLE = _record(
    cards=("u1", (COLUMNS, DECK_SIZE)),
    size=("u1", COLUMNS),
    down=("u1", COLUMNS),
    runs=("i1", 4),  # by suit
    deals="u1",
    suits="i1",
)

_WEIGHTS = _record(**dict.fromkeys(TERMS, "i4"))

_CELLS = _record(**{name: ("u2", shape) for name, shape in FEATURES.items()})

_NETWORK = _record(
    cells=("i2", (CELLS, UNITS)),
    mixing=("i2", (UNITS, UNITS)),
    output=("i2", (STAGES, 2 * UNITS)),
)

_WORKSPACE = _record(
    **{f"version_{VERSION}": "u1"},
    # The question.
    table=_TABLE,
    weights=(_WEIGHTS, STAGES),
    network=_NETWORK,
    cells=_CELLS,  # the number of each feature's cell
    # The answer.
    best="u4",
    best_cost="i4",
    line=("u1", (MOST_MOVES, 3)),
    length="u4",
    looked_at="i8",
    # What follows from the table.
    weight=_WEIGHTS,
    seen=("i1", CARD_CODES),  # face up, by card
    in_sight=("i1", 4),  # by suit, how many ranks are face up
    sighted_suits="i8",  # a bit for each card of the suits that have all 13
    card_odds=("i4", CARD_CODES),  # that it is the next to show, in 1024ths
    rank_odds=("i4", 16),
    unseen_ranks=("i1", 16),
    most_runs="i4",
    # The network's work on one table.
    noted=("u2", 1024),  # the cells of its features
    noted_count="i8",
    whole=_OUTLINE,  # of all its piles together
    pooled=("i4", UNITS),
    mixed=("i4", UNITS),
    sums=("i4", UNITS),
    # A playout.
    unseen=("u1", DECK_SIZE),  # the cards that it has yet to show
    unseen_count="u4",
    moves="i8",  # made so far, with its deals
    dealing="?",  # it is about to deal
    noted_ends=("u2", COLUMNS + 1),  # where the cells of each pile end, and then the table's
    # The search.
    pile_count="u4",
    node_count="u4",
    edge_count="u4",
    generation="i8",  # counts the times that the piles were forgotten
    tidiest="u4",  # the cheapest node with no card turning
    cheapest=("i4", 3),  # the least price of a whole table: to deal, to turn a card, and to do so with a column empty
    lowest="u4",  # the buckets that may hold an edge
    highest="u4",
    tops=("i8", COLUMNS),
    wanted=("i8", COLUMNS),
    floor=("u2", CARD_CODES),  # the pile that is this card alone
    buckets=("u4", BUCKETS),
    results=(_RESULT, RESULTS),
    closed=("u8", 2 ** (2 * MOST_POSITIONS).bit_length()),
    piles=(_PILE, MOST_PILES),
    outlines=(_OUTLINE, MOST_PILES),
    nodes=(_NODE, 2 * MOST_POSITIONS),
    edges=(_EDGE, MOST_EDGES),
)


def new_workspaces() -> Workspaces:
    """The system gives it memory only as far as searches reach into it."""
    spaces = np.zeros(1, _WORKSPACE)
    spaces["cells"] = np.arange(CELLS, dtype="u2").view(_CELLS)
    return spaces
