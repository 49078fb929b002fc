"""The moves of a position, and what each makes of its two piles."""

from typing import Any

from game.actions import COLUMNS
from game.coach.engine.bits import int64, lowest_one
from game.coach.engine.compiling import compiled, inlined
from game.coach.engine.costs import cost_of
from game.coach.engine.frontier import push
from game.coach.engine.novelty import staleness
from game.coach.engine.piles import EMPTY, with_card
from game.coach.engine.workspace import KING, RANK_BITS, RESULTS, Workspace
from game.table import MOST_DOWN

_SPLITTING = 3000
"""With twice the toll for parting a run, that on the edge behind which the least promising such moves wait."""
_FOLLOWING_ON = -500
"""A toll on moving what the last move uncovered."""

ONLY_FILL = 20_000
"""A toll on empty columns that allows no move but one that fills a column."""


@inlined
def queue_moves(space: Workspace, number: int, base: int, fill: int, splitting: bool) -> None:
    """Queue a node's moves at `base`, plus what each changes. One empty column stands for all of them.

    Those that part a run's cards and join none are many and seldom wanted. So they wait behind one edge that moves no
    cards, and are queued by another call, with `splitting`.
    """
    node, piles, tops = space.nodes[number], space.piles, space.tops
    gap = all_tops = splits = 0
    for column in range(COLUMNS):
        pile = node.piles[column]
        # No run wants the code 15, which is no card.
        tops[column] = piles[pile].top | 15 * ((pile <= MOST_DOWN) & ((pile != EMPTY) | gap))
        gap |= pile == EMPTY
        all_tops |= 1 << tops[column]
        splits |= piles[pile].splits

    # Arithmetic picks out the columns that can move, since a branch that is guessed wrong costs far more.
    movers = 0
    for source in range(COLUMNS):
        pile = node.piles[source]
        space.wanted[source] = piles[pile].splits if splitting else piles[pile].homes
        movers |= (space.wanted[source] & all_tops != 0) << source

    while movers:
        source, movers, targets = lowest_one(movers), movers & movers - 1, 0
        for target in range(COLUMNS):
            targets |= (space.wanted[source] >> tops[target] & 1) << target
        lifted = piles[node.piles[source]]
        while targets:
            target, targets = lowest_one(targets), targets & targets - 1
            count = int64((tops[target] - lifted.top) & RANK_BITS if tops[target] else lifted.run - splitting)
            while count:
                _queue_move(space, number, source, target, count, base, fill)
                count = count - 1 if splitting and not tops[target] else 0
    if splits & all_tops and not splitting:
        edge = push(space, base + (-fill // 2 if fill else _SPLITTING + 2 * space.temper.parting))
        edge.parent, edge.count = number, 0


@inlined
def _queue_move(space: Workspace, number: int, source: int, target: int, count: int, base: int, fill: int) -> None:
    node = space.nodes[number]
    result = _result_of(space, int64(node.piles[source]), int64(node.piles[target]), count)
    if (result.completes and node.runs >= space.most_runs) or (fill == ONLY_FILL and result.emptied >= 0):
        return
    toll = staleness(space.piles[result.giver], space.piles[result.taker], node.cost + node.toll + result.cost)
    parts = count < space.piles[node.piles[source]].run and fill * result.emptied >= 0
    toll += space.temper.parting * parts + _FOLLOWING_ON * (source == node.move[0])
    edge = push(space, base + result.cost + (fill + space.temper.room) * result.emptied + toll)
    edge.parent, edge.giver, edge.taker, edge.completes = number, result.giver, result.taker, result.completes
    edge.source, edge.target, edge.count = source, target, count


@inlined
def _result_of(space: Workspace, source: int, target: int, count: int) -> Any:
    """The same two piles meet in many positions, so the answers are cached."""
    key = space.generation << 36 | count << 32 | source << 16 | target
    result = space.results[(source * 421 + target * 13 + count) & (RESULTS - 1)]
    if result.key != key:
        result.key = key
        _work_out(space, result, source, target, count)
    return result


@compiled
def _work_out(space: Workspace, result: Any, source: int, target: int, count: int) -> None:
    giver, taker, top = source, target, int64(space.piles[source].top)
    for card in range(top + count - 1, top - 1, -1):
        giver, taker = int64(space.piles[giver].parent), with_card(space, taker, card)
    result.completes = space.piles[taker].run == KING
    if result.completes:
        taker = int64(space.piles[taker].below)
    cost = cost_of(space, giver) + cost_of(space, taker) - space.piles[source].cost - space.piles[target].cost
    result.giver, result.taker, result.cost = giver, taker, cost + result.completes * space.weight.completed
    result.emptied = (giver == EMPTY) + (taker == EMPTY) - (target == EMPTY)
