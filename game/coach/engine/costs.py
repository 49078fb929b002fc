"""How bad a pile or a table is to have. `game.coach.features` says what each term means."""

from numpy import int64

from game.actions import COLUMNS
from game.coach import features as f
from game.coach.engine.bits import count_ones
from game.coach.engine.compiling import compiled, inlined
from game.coach.engine.workspace import KING, RANK_BITS, Workspace


@inlined
def term(space: Workspace, feature: int, amount: int) -> int:
    if space.counting:
        space.counts[feature] += amount
    return int(space.weight[feature] * amount)


@inlined
def one(space: Workspace, feature: int) -> int:
    return term(space, feature, int64(1))


@inlined
def cost_of(space: Workspace, number: int) -> int:
    pile = space.piles[number]
    if not pile.priced:
        pile.cost, pile.priced = price_pile(space, number), True
    return int(pile.cost)


@compiled
def price_pile(space: Workspace, number: int) -> int:
    pile = space.piles[number]
    down = int64(pile.down)
    if not pile.size:
        return one(space, f.BARE + down)
    hidden, breaks, misfits = min(down, 1), 0, 0
    cost = one(space, f.TOP + (pile.top & RANK_BITS)) + one(space, f.HEAD + (pile.top & RANK_BITS) + pile.run - 1)
    cost += term(space, f.CARDS + hidden, int64(pile.size))
    while True:
        rank, run, below = pile.top & RANK_BITS, int64(pile.run), space.piles[pile.below]
        head, lower = rank + run - 1, below.top & RANK_BITS
        cost += one(space, f.RUN + 13 * min(breaks, 2) + run)
        if head == KING:
            cost += one(space, f.KING_RUN + run)
        if rank == 1:
            cost += one(space, f.ACE_RUN + run)
        if not below.size:
            break
        if lower == head + 1:
            cost += one(space, f.STEP + 3 * hidden + min(misfits, 2)) + one(space, f.STEP_RANK + head)
        else:
            cost += one(space, f.MISFIT_UPPER + head) + one(space, f.MISFIT_LOWER + lower)
            cost += one(space, f.MISFIT_RISE + 4 + max(-4, min(head - lower, 3)))
            if not misfits:
                cost += one(space, f.TOP_MISFIT_UPPER + head) + one(space, f.TOP_MISFIT_LOWER + lower)
            if head == KING:
                cost += one(space, f.KING_MISFIT + down) + term(space, int64(f.KING_BURIES), int64(below.size))
            misfits += 1
        pile, breaks = below, breaks + 1
    cost += one(space, f.BASE + 14 * hidden + head)
    if not misfits:
        cost += one(space, f.CLEAR_BASE + 14 * hidden + head)
    cost += one(space, f.MISFITS + 6 * down + min(misfits, 5))
    return cost + one(space, f.BREAKS + 9 * min(down, 2) + min(breaks, 8))


@compiled
def price_table(space: Workspace, number: int) -> int:
    """What a position costs beyond its piles, as the end of a plan."""
    node = space.nodes[number]
    hidden = opened = clean = single = links = tops = heads = top_ranks = head_ranks = 0
    homes = suit_homes = takers = suit_takers = 0
    for column in range(COLUMNS):
        pile = space.piles[node.piles[column]]
        top, head = int64(pile.top), int64(pile.top) + pile.run - 1
        hidden += pile.down
        opened += pile.down == 0
        clean += pile.down + pile.misfits == 0
        single += (pile.down == 0) & (pile.run == pile.size) & (head & RANK_BITS != KING)
        if pile.size:
            links |= int64(pile.links)
            homes += space.rank_odds[(top - 1) & RANK_BITS] * (~top_ranks >> (top & RANK_BITS) & 1)
            takers += space.rank_odds[(head + 1) & RANK_BITS] * (~head_ranks >> (head & RANK_BITS) & 1)
            suit_homes += space.card_odds[(top - 1) & 63] * (~tops >> top & 1)
            suit_takers += space.card_odds[(head + 1) & 63] * (~heads >> head & 1)
            tops, top_ranks = tops | 1 << top, top_ranks | 1 << (top & RANK_BITS)
            heads, head_ranks = heads | 1 << head, head_ranks | 1 << (head & RANK_BITS)

    hidden -= node.turning
    prospect = (node.turning > 0) + (node.empty > 0)
    cost = one(space, f.RUNS + node.runs) + one(space, f.HIDDEN + min(hidden, 4 + hidden // 3, 15))
    cost += one(space, f.OPEN_PILES + opened) + one(space, f.CLEAN_PILES + clean) + one(space, f.SINGLE_PILES + single)
    cost += one(space, f.TURNING + 4 * min(node.turning, 4) + min(node.empty, 3))
    cost += term(space, f.HOMES + prospect, homes >> 5) + term(space, f.SUIT_HOMES + prospect, suit_homes >> 5)
    cost += term(space, f.TAKERS + prospect, takers >> 5) + term(space, f.SUIT_TAKERS + prospect, suit_takers >> 5)
    cost += term(space, f.LOOSE + prospect, count_ones(head_ranks << 1 & top_ranks))
    for suit in range(space.table.suits):
        in_sight = space.in_sight[suit]
        cost += one(space, f.LINKS + 13 * (in_sight == KING) + count_ones(links >> 16 * suit & 0xFFFF))
    return cost


@compiled
def price_cards_in_sight(space: Workspace) -> int:
    """The part of a cost that no plan changes. It serves to compare one view with another."""
    cost, above = one(space, int64(f.CONSTANT)), 0
    for suit in range(space.table.suits):
        cost += one(space, f.IN_SIGHT + space.in_sight[suit])
    for rank in range(KING, 0, -1):
        count = 0
        for suit in range(4):
            count += space.seen[16 * suit + rank]
        cost += term(space, f.KINGS if rank == KING else f.ORPHANS, max(count - above, 0))
        above = count
    return cost
