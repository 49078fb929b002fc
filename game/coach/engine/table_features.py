"""The features of a table, and of each pile among the others. `game.coach.features` says what each one means."""

from typing import Any

from game.actions import COLUMNS
from game.coach.engine.bits import count_ones, int64, lowest_one
from game.coach.engine.compiling import compiled, inlined
from game.coach.engine.odds import odds_of_fitting
from game.coach.engine.pile_features import clear, note
from game.coach.engine.workspace import ACE, KING, RANK_BITS, Workspace
from game.coach.features import LEVELS

_SUIT = 0xFFFF


@compiled
def survey(space: Workspace, node: Any) -> None:
    """Draw the outline of all its piles together. Each must have been described."""
    whole = space.whole
    clear(whole)
    for column in range(COLUMNS):
        outline = space.outlines[node.piles[column]]
        for level in range(LEVELS):
            whole.ends[level] |= outline.ends[level]
            whole.heads[level] |= outline.heads[level]
            whole.cards[level] |= outline.cards[level]
            whole.open_ranks[level] |= outline.open_ranks[level]
            whole.needed_ranks[level] |= outline.needed_ranks[level]
        for depth in range(2):
            whole.open_counts[depth] += outline.open_counts[depth]
            whole.needed_counts[depth] += outline.needed_counts[depth]


@inlined
def describe_place(space: Workspace, node: Any, column: int) -> None:
    """A pile among the others, which must have been surveyed."""
    number, cell, whole = node.piles[column], space.cells, space.whole
    pile, outline, tops = space.piles[number], space.outlines[number], int64(whole.open_ranks[0])
    down = min(pile.down, 2)
    if pile.size:
        waits, near = outline.needs & ~tops, _ranks(whole.cards[0]) | whole.open_ranks[1]
        homeless, blocked = count_ones(waits), count_ones(outline.run_needs & ~tops)
        note(space, cell.column[down, min(homeless, 4), min(outline.steps, 3), min(pile.misfits, 3)])
        note(space, cell.blocked[down, min(node.empty, 2), min(blocked, 4), min(count_ones(waits & ~near), 3)])
        awaited = space.unseen_ranks[lowest_one(waits | 1 << RANK_BITS)]
        note(space, cell.awaited[down, min(max(homeless - 1, 0), 2), min(awaited, 6)])
        top, home = int64(pile.top), int64(pile.top) + pile.run
        fits = (tops >> (home & RANK_BITS) & 1) + (whole.ends[0] >> home & 1)
        note(space, cell.movable[outline.footing, fits, min(node.turning, 1)])
        alike, _, needing, buried = _counts(whole, top & RANK_BITS)
        mate = (whole.heads[0] | whole.heads[1]) >> top - 1 & 1
        note(space, cell.wanted[min(alike - 1, 2), min(needing, 2), min(buried, 3), mate])
    elif down:
        first = space.nodes[node.first_turn].piles[column] == number
        note(space, cell.turning[pile.down, int64(first), min(_odds(space, tops >> 1) // 140, 5)])


@compiled
def describe_table(space: Workspace, node: Any) -> None:
    """It must have been surveyed."""
    cell, deals, whole = space.cells, int64(space.table.deals), space.whole
    turning, empty, tops = int64(node.turning), int64(node.empty), int64(whole.open_ranks[0])
    down = joins = to_turn = to_empty = 0
    for column in range(COLUMNS):
        pile, waits = space.piles[node.piles[column]], space.outlines[node.piles[column]].run_needs & ~tops
        down, joins = down + pile.down, joins | pile.joins
        waits *= count_ones(waits) == 1
        to_turn, to_empty = to_turn | waits * (pile.down > 0), to_empty | waits * (pile.down == 0)

    note(space, cell.ending[space.table.suits >> 1, deals, min(turning, 4), min(empty, 3)])
    note(space, cell.hidden[deals, min((down - turning) // 2, 22)])
    note(space, cell.runs[deals, min(node.runs, 8)])
    homes, takers, suited = odds_of_fitting(space, node)
    note(space, cell.homes[min(turning, 1), homes >> 6])
    note(space, cell.takers[min(turning, 1), takers >> 6])
    note(space, cell.suited[min(turning, 1), min(suited >> 6, 16)])
    note(space, cell.outs[min(turning, 1), 0, min(_odds(space, to_empty) // 40, 11)])
    note(space, cell.outs[min(turning, 1), 1, min(_odds(space, to_turn) // 40, 11)])
    if turning:
        _describe_first_turn(space, node)
    _describe_needs(space)
    _describe_suits(space, joins)


@inlined
def _describe_first_turn(space: Workspace, node: Any) -> None:
    cell, first = space.cells, space.nodes[node.first_turn]
    turning, empty = int64(node.turning), int64(node.empty)
    homes, takers, suited = odds_of_fitting(space, first)
    note(space, cell.ready[min(first.empty, 2), homes >> 7, takers >> 7])
    note(space, cell.ready_suited[min(first.empty, 1), min(suited >> 6, 16)])
    note(space, cell.spent[min(first.empty, 2), min(empty, 2), min(turning, 3)])
    misfits = joined = 0
    for column in range(COLUMNS):
        before, after = space.piles[first.piles[column]], space.piles[node.piles[column]]
        misfits += int64(before.misfits) - after.misfits
        joined += count_ones(after.joins) - count_ones(before.joins)
    joined += (KING - 1) * (int64(node.runs) - first.runs)
    note(space, cell.undone[min(misfits, 3), min(max(joined + 1, 0), 5), min(turning - 1, 3)])


@inlined
def _describe_needs(space: Workspace) -> None:
    cell, whole = space.cells, space.whole
    for upper in range(LEVELS):
        for lower in range(LEVELS):
            mates = count_ones(whole.heads[upper] << 1 & whole.ends[lower])
            if mates:
                note(space, cell.mates[upper, lower, min(mates - 1, 5)])
    for upper in range(3):
        for lower in range(3):
            fitting = count_ones(int64(whole.needed_ranks[upper] & whole.open_ranks[lower]))
            if fitting:
                note(space, cell.fits[upper, lower, min(fitting - 1, 7)])
    for rank in range(1, KING + 1):
        unseen, (top, below, needing, buried) = int64(space.unseen_ranks[rank]), _counts(whole, rank)
        note(space, cell.supply[rank, min(unseen, 8)])
        if rank != ACE:
            few = min(unseen + 1 >> 1, 3)
            note(space, cell.demand[min(top, 2), min(below, 2), min(needing, 2), min(buried, 2), few])


@inlined
def _describe_suits(space: Workspace, joins: int) -> None:
    cell, deals, whole = space.cells, int64(space.table.deals), space.whole
    near = whole.cards[0]
    nearer, anywhere = near | whole.cards[1], near | whole.cards[1] | whole.cards[2]
    for suit in range(space.table.suits):
        missing, joined = _lacking(anywhere, suit), count_ones(joins >> 16 * suit & _SUIT)
        far, farther = _lacking(near, suit), _lacking(nearer, suit)
        note(space, cell.suit_joins[min(missing, 5), joined])
        note(space, cell.suit_reach[min(missing, 3), min(far, 7), min(farther, 5)])
        note(space, cell.suit_stage[deals, min(missing, 5), joined // 3])


@inlined
def _lacking(cards: int, suit: int) -> int:
    return KING - count_ones(cards >> 16 * suit & _SUIT)


@inlined
def _ranks(cards: int) -> int:
    return (cards | cards >> 16 | cards >> 32 | cards >> 48) & _SUIT


@inlined
def _odds(space: Workspace, ranks: int) -> int:
    odds = 0
    while ranks:
        odds, ranks = odds + space.rank_odds[lowest_one(ranks)], ranks & ranks - 1
    return odds


@inlined
def _counts(whole: Any, rank: int) -> tuple[int, int, int, int]:
    """How many top sequences end in this rank and how many others, and then how many of each need it."""
    ending, needing, place = whole.open_counts, whole.needed_counts, 4 * rank
    return ending[0] >> place & 15, ending[1] >> place & 15, needing[0] >> place & 15, needing[1] >> place & 15
