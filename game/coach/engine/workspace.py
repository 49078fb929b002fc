"""The memory that a search works in. It is one record, so compiled functions pass a single pointer and never allocate.

A card is 16 times its suit plus its rank, so cards differ by one along a run.
"""

from typing import Any, TypeAlias

import numpy as np

from game.actions import COLUMNS
from game.cards import DECK_SIZE
from game.coach.engine.compiling import VERSION
from game.coach.features import CELLS, FEATURES, LEVELS, ONE, PACKS, UNITS
from game.coach.tempers import TEMPERS, Temper
from game.coach.terms import STAGES, TERMS

Workspace: TypeAlias = Any
Workspaces: TypeAlias = Any
"""An array of one. Python passes this to compiled code, since NumPy takes milliseconds to hand over a bare record."""

ACE, KING = 1, 13
RANK_BITS = 15
CARD_CODES = 64
MOST_PILES = 2**16
MOST_POSITIONS = 25_000
"""For one search."""
MOST_EDGES = 2**19
MOST_MOVES = 250
BUCKETS = 4096
RESULTS = 8192
MOST_ENDS = 8
"""The best end of a plan, and its rivals."""
POINT, CERTAIN = 10_000, 1_000_000
"""Chances: of one in a hundred, and of a sure win."""
ODDS_STEP, ODDS_STEPS = ONE // 64, 512
"""Chances are listed for so many steps of log odds, each side of evens."""


def _record(**fields: Any) -> np.dtype[np.void]:
    return np.dtype(list(fields.items()), align=True)


_PILE = _record(
    key="u8",  # a hash of its cards
    cost="i4",
    anchor="u4",  # a hash of the cards that stay where they are in any move that can be taken back
    least="i4",  # the cost of the cheapest position in which a move made it
    visits="u4",  # how often a move has made it since then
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
    open_counts=("i8", 2),  # the same ranks counted, in four bits each, for the top sequence and for the rest
    needed_counts=("i8", 2),
    needs="i8",  # a bit for each rank that another pile must offer, if this one is to be cleared a sequence at a time
    run_needs="i8",  # or a run at a time
    steps="u1",
    footing="u1",  # of the top run
)
"""What the network has made of a pile."""

_NODE = _record(
    key="u8",  # the sum of its piles' keys, so the order of the columns does not matter
    cost="i4",
    toll="i4",  # for the moves that led to it
    chance="i4",  # of a win, if it has been judged as the end of a plan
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
    # In a playout.
    turned="u1",
    dealing="?",  # it is about to deal
    moves="i8",  # made so far, with its deals
)

_NOTE = _record(
    counts=("u2", COLUMNS + 1),  # of its cells that belong to each pile, and then to the table
    after="u2",  # how many notes later is the one that it led to, if any
    rival_of="u2",  # for an end that was not chosen, how many notes earlier is the one that was
    pack="u1",
    deals="u1",
    runs="u1",
    turned="u1",
    over="?",
)
"""What a playout records of the end of a plan, or of a game that is over."""

_WEIGHTS = _record(**dict.fromkeys(TERMS, "i4"))

_TEMPER = _record(**dict.fromkeys(Temper._fields, "i4"))

_CELLS = _record(**{name: ("u2", shape) for name, shape in FEATURES.items()})

_NETWORK = _record(
    cells=("i2", (CELLS, UNITS)),
    mixing=("i2", (UNITS, UNITS)),
    output=("i2", (PACKS, STAGES, 2, UNITS)),
)

_WORKSPACE = _record(
    **{f"version_{VERSION}": "u1"},
    # The question.
    table=_TABLE,
    weights=(_WEIGHTS, (PACKS, STAGES)),
    network=_NETWORK,
    cells=_CELLS,  # the number of each feature's cell
    chances=("i4", 2 * ODDS_STEPS + 1),
    tempers=(_TEMPER, len(TEMPERS)),
    # The answer.
    line=("u1", (MOST_MOVES, 3)),
    length="u4",
    line_cost="i4",
    line_chance="i4",
    line_turns="?",  # it turns a card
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
    noted=("u2", 2**18),  # the cells of its features, after those that a playout has recorded
    noted_count="i8",
    whole=_OUTLINE,  # of all its piles together
    pooled=("i4", UNITS),
    mixed=("i4", UNITS),
    sums=("i2", UNITS),
    zeros=("i2", UNITS),
    # Rivals.
    planned="i8",  # the nodes that the first search made
    ends=("u4", MOST_ENDS),
    end_count="i8",
    kinds=("u8", MOST_ENDS),
    dice="u8",
    # A playout.
    unseen=("u1", DECK_SIZE),  # the stock takes the first of these, and the cards that turn come from the end
    tables=(_TABLE, MOST_ENDS),  # that the ends lead to
    end_notes=("i8", MOST_ENDS),
    notes=(_NOTE, 512),
    note_count="i8",
    # The search.
    temper=_TEMPER,
    best="u4",
    best_cost="i4",
    pile_count="u4",
    node_count="u4",
    edge_count="u4",
    generation="i8",  # counts the times that the piles were forgotten
    tidiest="u4",  # the cheapest node with no card turning
    cheapest=("i4", 2),  # the least cost of a node that deals, and of one that turns a card
    margin="i4",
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
    spaces["tempers"] = np.array(list(TEMPERS), _TEMPER)
    # The log of 129/127 is one step, to five figures. Powers of whole numbers are the same on every machine.
    likely = [CERTAIN * 129**step // (129**step + 127**step) for step in range(ODDS_STEPS + 1)]
    spaces["chances"] = [CERTAIN - chance for chance in likely[:0:-1]] + likely
    return spaces
