"""How bad a pile or a table is to have. `game.coach.terms` says what each term means."""

from typing import Any

from game.actions import COLUMNS
from game.coach.engine.bits import count_ones, int64
from game.coach.engine.compiling import compiled, inlined
from game.coach.engine.odds import odds_of_fitting
from game.coach.engine.workspace import ACE, KING, RANK_BITS, Workspace

_MIDDLE = 7
_FAR = 6
"""A pile that needs more moves than this to empty is as far from that as any."""


@inlined
def cost_of(space: Workspace, number: int) -> int:
    pile = space.piles[number]
    if not pile.priced:
        pile.cost, pile.priced = _price_pile(space, pile), True
    return int(pile.cost)


@compiled
def _price_pile(space: Workspace, pile: Any) -> int:
    weight = space.weight
    if not pile.down + pile.size:
        return 0
    down = int64(pile.down) - (pile.size == 0)
    cost = int64(weight.occupied) + weight.hidden * down
    cost += weight.any_hidden * (down > 0) + weight.deeply_hidden * (down > 2)
    if not pile.size:
        return int(cost + weight.turning)

    rank = pile.top & RANK_BITS
    cost += weight.ace_on_top if rank == ACE else weight.top_rank * (rank - _MIDDLE)
    if pile.misfits:
        cost += weight.any_misfit_on_hidden if down else weight.any_misfit
    if pile.run < pile.size:
        cost += weight.any_break_on_hidden if down else weight.any_break

    buried = False
    while True:
        rank, run, below = pile.top & RANK_BITS, int64(pile.run), space.piles[pile.below]
        head, lower = rank + run - 1, below.top & RANK_BITS
        cost += run * (weight.long_run * run + weight.king_run * (head == KING) + weight.ace_run * (rank == ACE))
        cost += weight.sighted_join * (run - 1) * max(space.in_sight[pile.top >> 4] - 10, 0)
        if not below.size:
            break
        if lower == head + 1:
            cost += weight.step + weight.step_rank * (head - _MIDDLE)
            cost += weight.step_on_hidden * (down > 0) + weight.buried_step * buried
        else:
            cost += weight.misfit + weight.misfit_rank * (head - _MIDDLE) + weight.misfit_on_ace * (lower == ACE)
            cost += weight.inversion * (head >= lower) + weight.near_miss * (lower == head + 2)
            cost += (weight.king_misfit + weight.king_buries * (down + below.size)) * (head == KING)
            buried = True
        pile = below

    if head == KING:
        return int(cost + (weight.king_on_hidden if down else weight.king_on_floor) + weight.clear_king * (not buried))
    by_rank = (weight.base_on_hidden if down else weight.base_on_floor) + weight.clear_base * (not buried)
    return int(cost + by_rank * (head - _MIDDLE))


@compiled
def price_first_turn(space: Workspace, node: Any) -> int:
    """How ready the table is for a card that is turning."""
    weight = space.weight
    homes, takers, suits = odds_of_fitting(space, node)
    if node.empty:
        return int(weight.ready_column + 32 * (weight.ready_homes + weight.ready_takers))
    return int(weight.ready_homes * homes + weight.ready_takers * takers + weight.ready_suits * suits >> 5)


@compiled
def price_table(space: Workspace, node: Any) -> int:
    """What a position costs beyond its piles, as the end of a plan."""
    weight = space.weight
    joins = reach = singles = 0
    nearest = _FAR
    for column in range(COLUMNS):
        pile = space.piles[node.piles[column]]
        joins, reach = joins | pile.joins, reach | pile.reach
        singles += pile.work <= 1
        nearest = min(nearest, pile.work)
    cost = weight.single * min(singles, 3) + weight.nearest * nearest + weight.in_reach * count_ones(reach)
    cost += weight.sighted_pair * count_ones(joins & space.sighted_suits) + weight.length * node.depth

    homes, takers, suits = odds_of_fitting(space, node)
    cost += weight.suits * suits >> 5
    if node.empty:
        return int(cost + weight.spare_column)
    if node.turning:
        return int(cost + (weight.homes * homes + weight.takers * takers >> 5))
    return int(cost + weight.deal + (weight.deal_homes * homes + weight.deal_takers * takers >> 5))
