"""The features of a pile and of a table, as a list of cells. `game.coach.features` says what each one means."""

from typing import Any

from game.actions import COLUMNS
from game.coach.engine.bits import count_ones, int64
from game.coach.engine.compiling import compiled, inlined
from game.coach.engine.odds import odds_of_fitting
from game.coach.engine.workspace import KING, RANK_BITS, Workspace
from game.coach.features import LEVELS

_FLOOR, _HIDDEN, _STEP, _MISFIT = range(4)
_SUIT = 0xFFFF


@inlined
def _note(space: Workspace, cell: int) -> None:
    space.noted[space.noted_count] = cell
    space.noted_count += 1


@compiled
def describe_pile(space: Workspace, number: int) -> None:
    """It also draws the pile's outline, which `describe_table` reads."""
    pile, outline, cell = space.piles[number], space.outlines[number], space.cells
    down, misfits = int64(pile.down), int64(pile.misfits)
    for level in range(LEVELS):
        outline.ends[level] = outline.heads[level] = outline.cards[level] = 0
        outline.open_ranks[level] = outline.needed_ranks[level] = 0
    outline.open_counts = outline.needed_counts = outline.needs = outline.steps = 0
    _note(space, cell.stage[space.table.deals, min(down, 1)])
    if not pile.size:
        _note(space, cell.bare[down])
        return
    _note(space, cell.misfits[down, min(misfits, 5)])
    _note(space, cell.top[pile.top & RANK_BITS])

    level = above = steps = 0
    while pile.size:
        top, run, below = int64(pile.top), int64(pile.run), space.piles[pile.below]
        rank, lower = top & RANK_BITS, below.top & RANK_BITS
        head = rank + run - 1
        footing = (_STEP if lower == head + 1 else _MISFIT) if below.size else (_HIDDEN if down else _FLOOR)
        _note(space, cell.run[head, run])
        _note(space, cell.head[level, footing, head])
        _note(space, cell.sighted[min(KING - space.in_sight[top >> 4], 4), min(above, 2), run])
        outline.ends[level] |= 1 << top
        outline.heads[level] |= 1 << top + run - 1
        outline.cards[min(above, 2)] |= (1 << run) - 1 << top
        if not level:
            outline.footing = footing
        if not steps:
            outline.open_ranks[min(above, 2)] |= 1 << rank
            outline.open_counts += 1 << 4 * rank
        if footing == _STEP:
            steps, outline.steps = steps + 1, outline.steps + 1
        else:
            homes = min(space.unseen_ranks[head + 1], 6) if head < KING else 7
            _note(space, cell.sequence[min(above, 3), min(steps, 3), homes])
            if footing == _MISFIT:
                _note(space, cell.misfit[head, lower])
            outline.needed_ranks[min(above, 2)] |= 2 << head
            outline.needed_counts += 16 << 4 * head
            # A king on the floor is where it belongs.
            outline.needs |= (head < KING or footing != _FLOOR) * 2 << head
            above, steps = above + 1, 0
        pile, level = below, min(above + 1, LEVELS - 1)
    _note(space, cell.steps[min(down, 1), min(outline.steps, 7)])


@compiled
def describe_table(space: Workspace, node: Any) -> None:
    """Each of its piles must have been described."""
    cell, deals, whole = space.cells, int64(space.table.deals), space.whole
    turning, empty = int64(node.turning), int64(node.empty)
    for level in range(LEVELS):
        whole.ends[level] = whole.heads[level] = whole.cards[level] = 0
        whole.open_ranks[level] = whole.needed_ranks[level] = 0
    down = joins = open_counts = needed_counts = 0
    for column in range(COLUMNS):
        pile, outline = space.piles[node.piles[column]], space.outlines[node.piles[column]]
        down, joins = down + pile.down, joins | pile.joins
        open_counts, needed_counts = open_counts + outline.open_counts, needed_counts + outline.needed_counts
        for level in range(LEVELS):
            whole.ends[level] |= outline.ends[level]
            whole.heads[level] |= outline.heads[level]
            whole.cards[level] |= outline.cards[level]
            whole.open_ranks[level] |= outline.open_ranks[level]
            whole.needed_ranks[level] |= outline.needed_ranks[level]

    _note(space, cell.ending[deals, min(turning, 4), min(empty, 3)])
    _note(space, cell.hidden[deals, min((down - turning) // 2, 22)])
    _note(space, cell.runs[deals, min(node.runs, 8)])
    homes, takers, suited = odds_of_fitting(space, node)
    _note(space, cell.homes[min(turning, 1), homes >> 6])
    _note(space, cell.takers[min(turning, 1), takers >> 6])
    _note(space, cell.suited[min(turning, 1), min(suited >> 6, 16)])
    if turning:
        first = space.nodes[node.first_turn]
        homes, takers, _ = odds_of_fitting(space, first)
        _note(space, cell.ready[min(first.empty, 2), homes >> 7, takers >> 7])
        _note(space, cell.spent[min(first.empty, 2), min(empty, 2), min(turning, 3)])

    tops = int64(whole.open_ranks[0])
    for column in range(COLUMNS):
        pile, outline = space.piles[node.piles[column]], space.outlines[node.piles[column]]
        if pile.size:
            homeless = min(count_ones(outline.needs & ~tops), 4)
            _note(space, cell.column[min(pile.down, 2), homeless, min(outline.steps, 3), min(pile.misfits, 3)])
            home = int64(pile.top) + pile.run
            fits = (tops >> (home & RANK_BITS) & 1) + (whole.ends[0] >> home & 1)
            _note(space, cell.movable[outline.footing, fits, min(turning, 1)])

    for upper in range(LEVELS):
        for lower in range(LEVELS):
            mates = count_ones(whole.heads[upper] << 1 & whole.ends[lower])
            if mates:
                _note(space, cell.mates[upper, lower, min(mates - 1, 5)])
    for upper in range(3):
        for lower in range(3):
            fitting = count_ones(int64(whole.needed_ranks[upper] & whole.open_ranks[lower]))
            if fitting:
                _note(space, cell.fits[upper, lower, min(fitting - 1, 7)])
    for rank in range(1, KING + 1):
        unseen, needed = int64(space.unseen_ranks[rank]), needed_counts >> 4 * rank & 15
        _note(space, cell.supply[rank, min(unseen, 8)])
        if needed:
            _note(space, cell.demand[min(open_counts >> 4 * rank & 15, 3), min(needed - 1, 4), min(unseen, 3)])

    near = whole.cards[0]
    nearer, anywhere = near | whole.cards[1], near | whole.cards[1] | whole.cards[2]
    for suit in range(space.table.suits):
        missing, joined = _lacking(anywhere, suit), count_ones(joins >> 16 * suit & _SUIT)
        far, farther = _lacking(near, suit), _lacking(nearer, suit)
        _note(space, cell.suit_joins[min(missing, 5), joined])
        _note(space, cell.suit_reach[min(missing, 3), min(far, 7), min(farther, 5)])
        _note(space, cell.suit_stage[deals, min(missing, 5), joined // 3])


@inlined
def _lacking(cards: int, suit: int) -> int:
    return KING - count_ones(cards >> 16 * suit & _SUIT)
