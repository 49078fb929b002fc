"""The memory that a search works in. It is one record, so compiled functions pass a single pointer and never allocate.

A card is 16 times its suit plus its rank, so cards differ by one along a run.
"""

from typing import Any, TypeAlias

import numpy as np

from game.actions import COLUMNS
from game.cards import DECK_SIZE
from game.coach import features
from game.coach.engine.compiling import VERSION

Workspace: TypeAlias = Any

KING = 13
RANK_BITS = 15
CARD_CODES = 64
MOST_DOWN = 5
MOST_PILES = 2**16
MOST_NODES = 2**17
MOST_EDGES = 2**20
MOST_MOVES = 250
BUCKETS = 4096
RESULTS = 8192
NEVER = 2**30
"""The cost of what was not found."""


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
    links="u8",  # a bit for each card that lies on the next of its suit
    homes="i8",  # a bit for each top card that its run could move to, whole or in suit; bit 0 is an empty column
    splits="i8",  # the same, for the other ways to move part of its run
    misfits="u1",
    priced="?",
)
"""A column's contents, stored and priced once however many positions share it. The first six have nothing face up."""

_NODE = _record(
    key="u8",  # the sum of its piles' keys, so the order of the columns does not matter
    cost="i4",
    toll="i4",  # for the moves that led to it
    parent="u4",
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
    runs=("u1", 4),  # by suit
    deals="u1",
    suits="u1",
)

_WORKSPACE = _record(
    **{f"version_{VERSION}": "u1"},
    # The question.
    table=_TABLE,
    weights=("i4", (features.STAGES, features.COUNT)),
    overlooked="u8",  # a bit for each card that is not seen to fit on another
    knobs=("i4", 16),
    # The answer.
    best="u4",
    best_cost="i4",
    line=("u1", (MOST_MOVES, 3)),
    length="u4",
    looked_at="i8",
    moves="i8",
    # What follows from the table.
    weight=("i4", features.COUNT),
    seen=("u1", CARD_CODES),  # face up, by card
    in_sight=("u1", 4),  # by suit, how many ranks are face up
    card_odds=("i4", CARD_CODES),  # that it is the next to show, in 1024ths
    rank_odds=("i4", 16),
    most_runs="i4",
    # For the fitting: while `counting`, pricing adds up each feature.
    counting="?",
    counts=("i2", features.COUNT),
    # The search.
    pile_count="u4",
    node_count="u4",
    edge_count="u4",
    tidiest="u4",
    lowest="u4",  # no bucket below this holds a move
    highest="u4",
    floor=("u2", CARD_CODES),  # the pile that is this card alone
    generation="i8",  # counts the times that the piles were forgotten
    cheapest=("i4", 3),
    tops=("i8", COLUMNS),
    wanted=("i8", COLUMNS),
    sources=("u1", COLUMNS),
    results=(_RESULT, RESULTS),
    buckets=("u4", BUCKETS),
    closed=("u8", 2 * MOST_NODES),
    piles=(_PILE, MOST_PILES),
    nodes=(_NODE, MOST_NODES),
    edges=(_EDGE, MOST_EDGES),
)


def new_workspace() -> Workspace:
    """The system gives it memory only as far as searches reach into it."""
    return np.zeros(1, _WORKSPACE)[0]
