"""The features of one pile, as a list of cells. `game.coach.features` says what each one means."""

from typing import Any

from game.coach.engine.bits import int64
from game.coach.engine.compiling import compiled, inlined
from game.coach.engine.workspace import KING, RANK_BITS, Workspace
from game.coach.features import LEVELS

_FLOOR, _HIDDEN, _STEP, _MISFIT = range(4)


@inlined
def note(space: Workspace, cell: int) -> None:
    space.noted[space.noted_count] = cell
    space.noted_count += 1


@inlined
def clear(outline: Any) -> None:
    for level in range(LEVELS):
        outline.ends[level] = outline.heads[level] = outline.cards[level] = 0
        outline.open_ranks[level] = outline.needed_ranks[level] = 0
    outline.open_counts[0] = outline.open_counts[1] = outline.needed_counts[0] = outline.needed_counts[1] = 0
    outline.needs = outline.run_needs = outline.steps = 0


@compiled
def describe_pile(space: Workspace, number: int) -> None:
    """It also draws the pile's outline, from which the features of a table are made."""
    pile, outline, cell = space.piles[number], space.outlines[number], space.cells
    down, misfits = int64(pile.down), int64(pile.misfits)
    clear(outline)
    note(space, cell.stage[space.table.suits >> 1, space.table.deals, min(down, 1)])
    if not pile.size:
        note(space, cell.bare[down])
        return
    note(space, cell.misfits[down, min(misfits, 5)])
    note(space, cell.top[pile.top & RANK_BITS])

    level = above = steps = moved = head = 0
    while pile.size:
        top, run, below = int64(pile.top), int64(pile.run), space.piles[pile.below]
        rank, lower = top & RANK_BITS, below.top & RANK_BITS
        head = rank + run - 1
        footing = (_STEP if lower == head + 1 else _MISFIT) if below.size else (_HIDDEN if down else _FLOOR)
        note(space, cell.run[head, run])
        note(space, cell.head[level, footing, head])
        note(space, cell.sighted[min(KING - space.in_sight[top >> 4], 4), min(above, 2), run])
        outline.ends[level] |= 1 << top
        outline.heads[level] |= 1 << top + run - 1
        outline.cards[min(above, 2)] |= (1 << run) - 1 << top
        # A run can go on one that has left the pile before it.
        need = 2 << head & ~moved
        outline.run_needs |= need
        if not level:
            outline.footing = footing
        if not steps:
            note(space, cell.end[min(above, 2), rank, min(space.unseen_ranks[rank - 1] // 3, 2)])
            outline.open_ranks[min(above, 2)] |= 1 << rank
            outline.open_counts[min(above, 1)] += 1 << 4 * rank
            moved |= 1 << rank
        if footing == _STEP:
            steps, outline.steps = steps + 1, outline.steps + 1
        else:
            homes = min(space.unseen_ranks[head + 1], 6) if head < KING else 7
            note(space, cell.sequence[min(above, 3), min(steps, 3), homes])
            if footing == _MISFIT:
                note(space, cell.misfit[head, lower])
            outline.needed_ranks[min(above, 2)] |= 2 << head
            outline.needed_counts[min(above, 1)] += 16 << 4 * head
            outline.needs |= need
            above, steps = above + 1, 0
        pile, level = below, min(above + 1, LEVELS - 1)
    note(space, cell.base[down, head])
    note(space, cell.steps[min(down, 1), min(outline.steps, 7)])
