"""A best-first search for the cheapest table on which to turn a card or deal.

It plays on around a card that turns as if that card were useless, so that one turn does not spoil the next.
"""

from typing import Any

from numpy import int64, uint64

from game.actions import COLUMNS
from game.coach import features as f
from game.coach.engine.bits import lowest_one
from game.coach.engine.compiling import compiled, entry_point, inlined
from game.coach.engine.costs import cost_of, price_cards_in_sight, price_table
from game.coach.engine.moves import result_of
from game.coach.engine.piles import EMPTY, forget_piles, new_pile, with_card
from game.coach.engine.workspace import (
    BUCKETS,
    KING,
    MOST_DOWN,
    MOST_EDGES,
    MOST_MOVES,
    MOST_NODES,
    MOST_PILES,
    NEVER,
    RANK_BITS,
    Workspace,
)

WON = -(2**20)
STUCK = 2**20
"""Added to the cost of a table that has no card to turn and none to deal."""

_ROOM = 2000
"""More piles and edges than the moves of one position can make."""


@entry_point
def plan(space: Workspace, positions: int) -> None:
    """Leave in `space` the best line from its view, and that line's cost."""
    _set_out(space)
    space.best = 0
    space.best_cost = space.cheapest[0] = space.cheapest[1] = space.cheapest[2] = NEVER
    exhausted = _search(space, int64(0), positions, int64(0))
    # Filling a column is dear, so a search that can keep one empty seldom gets as far as a table that allows a deal.
    if space.table.deals and not exhausted and not space.nodes[space.best].turning and space.nodes[space.tidiest].empty:
        tidiest = int64(space.tidiest)
        _search(space, tidiest, positions * space.knobs[5] // 16, int64(space.knobs[3]))
        if space.best_cost == NEVER:
            _search(space, tidiest, int64(50), int64(2 * f.LOGIT))
    space.best_cost += price_cards_in_sight(space)

    node = space.nodes[space.best]
    space.length = node.depth
    while node.depth:
        for part in range(3):
            space.line[node.depth - 1, part] = node.move[part]
        node = space.nodes[node.parent]


@compiled
def _set_out(space: Workspace) -> None:
    """Make the view the first node, and work out the odds of the cards that it does not show."""
    table, root = space.table, space.nodes[0]
    for feature in range(f.COUNT):
        space.weight[feature] = space.weights[table.deals, feature]
    for card in range(len(space.seen)):
        space.seen[card] = 0
    forget_piles(space)
    root.key = root.runs = root.turning = root.empty = 0
    cost = cards = 0
    for column in range(COLUMNS):
        pile = int64(table.down[column])
        for place in range(table.size[column]):
            card = int64(table.cards[column, place])
            space.seen[card] += 1
            fits = pile == EMPTY or space.piles[pile].top & RANK_BITS == (card & RANK_BITS) + 1
            pile = with_card(space, pile, card) if fits else new_pile(space, pile, card)
        root.piles[column] = pile
        root.key += space.piles[pile].key
        root.empty += pile == EMPTY
        root.turning += EMPTY < pile <= MOST_DOWN
        cost += cost_of(space, pile)
        cards += table.down[column] + table.size[column]

    unseen = 0
    for suit in range(4):
        root.runs += table.runs[suit]
        space.in_sight[suit] = 0
        for card in range(16 * suit + 1, 16 * suit + KING + 1):
            space.in_sight[suit] += space.seen[card] > 0
            space.card_odds[card] = max(8 // table.suits - table.runs[suit] - space.seen[card], 0) * (
                suit < table.suits
            )
            unseen += space.card_odds[card]
    for rank in range(1, KING + 1):
        space.rank_odds[rank] = 0
        for card in range(rank, 64, 16):
            space.card_odds[card] = 1024 * space.card_odds[card] // max(unseen, 1)
            space.rank_odds[rank] += space.card_odds[card]
    root.cost = cost + root.runs * space.weight[f.COMPLETED]
    # A run that leaves must not take the cards that are needed to fill the columns for a deal.
    space.most_runs = root.runs + ((cards - COLUMNS) // KING if table.deals else 8)
    space.node_count = 1


@compiled
def _search(space: Workspace, start: int, positions: int, fill: int) -> bool:
    """Look at up to `positions` from node `start`, with `fill` as a toll on each empty column. Were those all?"""
    positions = min(positions, MOST_NODES - 1 - space.node_count)
    mask = 63
    while mask < 2 * positions:
        mask = 2 * mask + 1
    for slot in range(mask + 1):
        space.closed[slot] = 0
    for bucket in range(space.lowest, space.highest + 1):
        space.buckets[bucket] = 0
    for pile in range(space.pile_count):
        space.piles[pile].visits = 0
    space.edge_count, space.tidiest, space.lowest, space.highest = 1, start, BUCKETS, 0
    node = space.nodes[start]
    origin = node.cost + node.toll + fill * node.empty - 8 * (BUCKETS * 3 // 4)
    space.closed[_slot(space, node.key, mask)] = node.key

    number = start
    while number != NEVER:
        splitting = number < 0
        if splitting:
            number = ~number
        else:
            _judge(space, number)
            space.looked_at, positions = space.looked_at + 1, positions - 1
        full = space.edge_count > MOST_EDGES - _ROOM or space.pile_count > MOST_PILES - _ROOM
        if positions <= 0 or full or space.best_cost == WON:
            return False
        if space.nodes[number].depth < MOST_MOVES:
            _queue_moves(space, number, origin, fill, splitting)
        number = _next_node(space, mask)
    return True


@inlined
def _judge(space: Workspace, number: int) -> None:
    """Keep the node if it is the best end of a plan so far, or the tidiest table."""
    node, tidiest = space.nodes[number], space.nodes[space.tidiest]
    cost = node.cost + node.toll
    if not node.turning and cost < tidiest.cost + tidiest.toll:
        space.tidiest = number
    if node.empty == COLUMNS and not space.table.deals:
        cost = WON
    elif node.turning or (space.table.deals and not node.empty):
        prospect = (node.turning > 0) + (node.empty > 0)
        cheapest = space.cheapest[prospect]
        if cheapest != NEVER and cost + cheapest - space.knobs[7] >= space.best_cost:
            return
        whole = price_table(space, number)
        cost, space.cheapest[prospect] = cost + whole, min(whole, cheapest)
    elif space.table.deals:
        return
    else:
        cost += STUCK
    if cost < space.best_cost:
        space.best, space.best_cost = number, cost


@inlined
def _queue_moves(space: Workspace, number: int, origin: int, fill: int, splitting: bool) -> None:
    """Queue legal moves by the cost of the tables that they make. One empty column stands for all of them.

    Those that part a run's cards and join none are many and seldom wanted. So they wait behind one entry in the queue,
    which calls for them with `splitting`.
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

    # The moves are listed before any is looked at, since branches cost more here than all the arithmetic.
    count = 0
    for source in range(COLUMNS):
        pile = node.piles[source]
        wanted = piles[pile].splits if splitting else piles[pile].homes
        space.sources[count], space.wanted[count] = source, wanted
        count += wanted & all_tops != 0

    base = node.cost + node.toll + fill * node.empty - origin
    for index in range(count):
        source, targets = int64(space.sources[index]), 0
        for target in range(COLUMNS):
            targets |= (space.wanted[index] >> tops[target] & 1) << target
        lifted = piles[node.piles[source]]
        while targets:
            target = lowest_one(targets)
            targets &= targets - 1
            cards = int64((tops[target] - lifted.top) & RANK_BITS if tops[target] else lifted.run - splitting)
            while True:
                _queue_move(space, number, source, target, cards, base, fill)
                cards -= 1
                if not (splitting and cards and not tops[target]):
                    break
    if splits & all_tops and not splitting:
        edge = _new_edge(space, base + space.knobs[6])
        edge.parent, edge.count = number, 0


@inlined
def _queue_move(space: Workspace, number: int, source: int, target: int, count: int, base: int, fill: int) -> None:
    node = space.nodes[number]
    result = result_of(space, int64(node.piles[source]), int64(node.piles[target]), count)
    if result.completes and node.runs >= space.most_runs:
        return
    edge = _new_edge(space, base + result.cost + fill * result.emptied + _staleness(space, result.giver, result.taker))
    edge.parent, edge.giver, edge.taker, edge.completes = number, result.giver, result.taker, result.completes
    edge.source, edge.target, edge.count = source, target, count


@inlined
def _new_edge(space: Workspace, cost: int) -> Any:
    bucket, edge = max(0, min(cost >> 3, BUCKETS - 1)), space.edges[space.edge_count]
    edge.next, space.buckets[bucket] = space.buckets[bucket], space.edge_count
    space.edge_count += 1
    space.lowest, space.highest = min(space.lowest, bucket), max(space.highest, bucket)
    return edge


@inlined
def _staleness(space: Workspace, giver: int, taker: int) -> int:
    """A toll on making piles that are often seen, so that the search does not try every mix of a few harmless moves."""
    a, b = int64(space.piles[giver].visits), int64(space.piles[taker].visits)
    return int(space.knobs[2] * min(a, b) + space.knobs[4] * (a + b) >> 4)


@inlined
def _next_node(space: Workspace, mask: int) -> int:
    """Make the cheapest move in the queue that leads somewhere new. Returns its node, or 0 if there is none."""
    piles = space.piles
    while space.lowest <= space.highest:
        if not space.buckets[space.lowest]:
            space.lowest += 1
            continue
        edge = space.edges[space.buckets[space.lowest]]
        space.buckets[space.lowest] = edge.next
        if not edge.count:
            return ~int64(edge.parent)
        parent, giver, taker = space.nodes[edge.parent], piles[edge.giver], piles[edge.taker]
        source, target = piles[parent.piles[edge.source]], piles[parent.piles[edge.target]]
        key = parent.key - source.key - target.key + giver.key + taker.key
        slot = _slot(space, key, mask)
        if space.closed[slot]:
            continue
        space.closed[slot] = key
        giver.visits += 1
        taker.visits += 1

        number = int64(space.node_count)
        space.node_count += 1
        node = space.nodes[number]
        for column in range(COLUMNS):
            node.piles[column] = parent.piles[column]
        node.piles[edge.source], node.piles[edge.target] = edge.giver, edge.taker
        node.move[0], node.move[1], node.move[2] = edge.source, edge.target, edge.count
        node.key, node.parent, node.depth, node.runs = key, edge.parent, parent.depth + 1, parent.runs + edge.completes
        node.cost = parent.cost - source.cost - target.cost + giver.cost + taker.cost
        node.cost += edge.completes * space.weight[f.COMPLETED]
        node.toll = parent.toll + space.knobs[0] + (0 if parent.turning else space.knobs[1])
        node.turning = parent.turning + (EMPTY < edge.giver <= MOST_DOWN) + (EMPTY < edge.taker <= MOST_DOWN)
        node.empty = parent.empty + (edge.giver == EMPTY) + (edge.taker == EMPTY) - (parent.piles[edge.target] == EMPTY)
        return number
    return NEVER


@inlined
def _slot(space: Workspace, key: uint64, mask: int) -> int:
    """Where `key` is among the positions that have been looked at, or else the free place for it."""
    slot = int64(key) & mask
    while space.closed[slot] and space.closed[slot] != key:
        slot = (slot + 1) & mask
    return int(slot)
