"""A best-first search for the cheapest table on which to turn a card or deal.

It plays on around a card that turns as if that card were useless, so that one turn does not spoil the next.
"""

from typing import Any

from numpy import uint64

from game.actions import COLUMNS
from game.coach.engine import frontier
from game.coach.engine.bits import int64
from game.coach.engine.compiling import compiled, inlined
from game.coach.engine.costs import cost_of, price_first_turn
from game.coach.engine.judging import NEVER, WON, judge, start_judging
from game.coach.engine.moves import ONLY_FILL, queue_moves
from game.coach.engine.novelty import visit
from game.coach.engine.odds import work_out_odds
from game.coach.engine.piles import EMPTY, forget_piles, new_pile, with_card
from game.coach.engine.workspace import (
    KING,
    MOST_EDGES,
    MOST_MOVES,
    MOST_PILES,
    MOST_POSITIONS,
    RANK_BITS,
    Workspace,
)
from game.table import MOST_DOWN, RUNS_TO_WIN

_ROOM = 2000
"""More piles and edges than the moves of one position can make."""
_TO_FILL = 50
"""Positions enough to fill every column, when nothing else counts."""


@compiled
def plan(space: Workspace, positions: int, temper: int) -> bool:
    """Leave in `space` the best end of a plan from its table, and its cost. Did it look at every position?"""
    space.temper = space.tempers[temper]
    _set_out(space)
    space.best = 0
    start_judging(space, positions)
    exhausted = explore(space, int64(0), positions, int64(0))
    # Filling columns is dear, so a search that can keep them empty may never get as far as a table that allows a deal.
    if space.table.deals and not exhausted and not space.nodes[space.best].turning and space.nodes[space.tidiest].empty:
        tidiest = int64(space.tidiest)
        explore(space, tidiest, positions // 4, int64(space.weight.occupied + space.weight.misfit))
        if space.best_cost == NEVER:
            explore(space, tidiest, int64(_TO_FILL), int64(ONLY_FILL))
    space.ends[0], space.end_count, space.planned = space.best, 1, space.node_count
    return exhausted


@compiled
def trace(space: Workspace, end: int) -> None:
    """Leave in `space` the line to this node."""
    node = space.nodes[end]
    space.length = node.depth
    while node.depth:
        for part in range(3):
            space.line[node.depth - 1, part] = node.move[part]
        node = space.nodes[node.parent]


@compiled
def _set_out(space: Workspace) -> None:
    """Make the table the first node."""
    table, root = space.table, space.nodes[0]
    space.weight = space.weights[table.suits >> 1, table.deals]
    work_out_odds(space)
    forget_piles(space)
    root.key = root.first_turn = root.turning = root.empty = 0
    root.move[0] = COLUMNS
    root.runs = table.runs[0] + table.runs[1] + table.runs[2] + table.runs[3]
    cost, cards = int64(root.runs) * space.weight.completed, 0
    for column in range(COLUMNS):
        pile = int64(table.down[column])
        for place in range(table.size[column]):
            card = int64(table.cards[column, place])
            fits = pile == EMPTY or space.piles[pile].top & RANK_BITS == (card & RANK_BITS) + 1
            pile = with_card(space, pile, card) if fits else new_pile(space, pile, card)
        root.piles[column] = pile
        root.key += space.piles[pile].key
        root.empty += pile == EMPTY
        root.turning += EMPTY < pile <= MOST_DOWN
        cost += cost_of(space, pile)
        cards += table.down[column] + table.size[column]
    root.cost, root.toll = cost, price_first_turn(space, root) if root.turning else 0
    # A run that leaves must not take the cards that are needed to fill the columns for a deal.
    space.most_runs = root.runs + ((cards - COLUMNS) // KING if table.deals else RUNS_TO_WIN)
    space.node_count = 1


@compiled
def explore(space: Workspace, start: int, positions: int, fill: int) -> bool:
    """Look at up to `positions` from node `start`, with `fill` as a toll on each empty column. Were those all?"""
    positions = min(positions, MOST_POSITIONS, len(space.nodes) - space.node_count)
    mask = 63
    while mask < 2 * positions:
        mask = 2 * mask + 1
    for slot in range(mask + 1):
        space.closed[slot] = 0
    for pile in range(space.pile_count):
        space.piles[pile].visits = 0
    frontier.clear(space)
    space.tidiest, node = start, space.nodes[start]
    space.closed[_slot(space, node.key, mask)] = node.key
    origin = _standing(space, node, fill)

    number, splitting = start, False
    while True:
        node = space.nodes[number]
        if not splitting:
            judge(space, number)
            space.looked_at, positions = space.looked_at + 1, positions - 1
        full = space.edge_count > MOST_EDGES - _ROOM or space.pile_count > MOST_PILES - _ROOM
        if positions <= 0 or full or space.best_cost == WON:
            return False
        if node.depth < MOST_MOVES:
            queue_moves(space, number, _standing(space, node, fill) - origin, fill, splitting)

        number = -1
        while number < 0:
            cheapest = frontier.pop(space)
            if not cheapest:
                return True
            edge = space.edges[cheapest]
            splitting = edge.count == 0
            number = int64(edge.parent) if splitting else _follow(space, edge, mask)


@inlined
def _standing(space: Workspace, node: Any, fill: int) -> int:
    temper = space.temper
    tolls = (fill + temper.room) * node.empty + temper.depth * node.depth + temper.patience * (node.turning > 0)
    return int(node.cost + node.toll + tolls)


@inlined
def _follow(space: Workspace, edge: Any, mask: int) -> int:
    """Make a move. Returns the number of its new node, or -1 if that position has been looked at."""
    piles, parent, weight = space.piles, space.nodes[edge.parent], space.weight
    giver, taker = piles[edge.giver], piles[edge.taker]
    source, target = piles[parent.piles[edge.source]], piles[parent.piles[edge.target]]
    key = parent.key - source.key - target.key + giver.key + taker.key
    slot = _slot(space, key, mask)
    if space.closed[slot]:
        return -1
    space.closed[slot] = key

    number = int64(space.node_count)
    space.node_count += 1
    node = space.nodes[number]
    for column in range(COLUMNS):
        node.piles[column] = parent.piles[column]
    node.piles[edge.source], node.piles[edge.target] = edge.giver, edge.taker
    node.move[0], node.move[1], node.move[2] = edge.source, edge.target, edge.count
    node.key, node.parent, node.depth, node.runs = key, edge.parent, parent.depth + 1, parent.runs + edge.completes
    node.cost = parent.cost - source.cost - target.cost + giver.cost + taker.cost + edge.completes * weight.completed
    visit(giver, node.cost + parent.toll)
    visit(taker, node.cost + parent.toll)
    node.turning = parent.turning + (EMPTY < edge.giver <= MOST_DOWN) + (EMPTY < edge.taker <= MOST_DOWN)
    node.empty = parent.empty + (edge.giver == EMPTY) + (edge.taker == EMPTY) - (parent.piles[edge.target] == EMPTY)
    node.toll = parent.toll + max(weight.move, 1)
    node.first_turn = parent.first_turn if parent.turning else number
    if not parent.turning:
        node.toll += max(weight.delay, 0) + weight.commitment * (giver.misfits < source.misfits)
        if node.turning:
            node.toll += price_first_turn(space, node)
    return int(number)


@inlined
def _slot(space: Workspace, key: uint64, mask: int) -> int:
    """Where `key` is among the positions that have been looked at, or else the free place for it."""
    slot = int64(key) & mask
    while space.closed[slot] and space.closed[slot] != key:
        slot = (slot + 1) & mask
    return int(slot)
