"""What a position costs as the end of a plan: what the terms say of it, less the chance of winning from it."""

from typing import Any

from game.actions import COLUMNS
from game.coach.engine.bits import int64
from game.coach.engine.compiling import inlined
from game.coach.engine.costs import price_table
from game.coach.engine.network import chance_of_winning
from game.coach.engine.workspace import POINT, Workspace

WON = -(2**26)
STUCK = 2**26
"""Added to the cost of a table that has no card to turn and none to deal."""
NEVER = 2**30
"""The cost of what was not found."""


@inlined
def start_judging(space: Workspace, positions: int) -> None:
    """The network is slow, so it judges only ends within a margin of the cheapest. A long search allows more."""
    space.best_cost = space.cheapest[0] = space.cheapest[1] = NEVER
    space.margin = min(800 + positions // 2, 3000)


@inlined
def shows_cards(space: Workspace, node: Any) -> bool:
    """Whether it turns a card or allows a deal."""
    return bool(node.turning or (space.table.deals and not node.empty))


@inlined
def goes_on(cost: int) -> bool:
    """Whether a plan of this cost shows cards."""
    return WON < cost < STUCK // 2


@inlined
def judge(space: Workspace, number: int) -> None:
    """Keep the node if it is the best end of a plan so far, or the tidiest table."""
    node, tidiest = space.nodes[number], space.nodes[space.tidiest]
    cost = node.cost + node.toll
    if not node.turning and cost < tidiest.cost + tidiest.toll:
        space.tidiest = number
    if node.empty == COLUMNS and not space.table.deals:
        cost = WON
    elif shows_cards(space, node):
        kind = min(node.turning, 1)
        if cost > space.cheapest[kind] + space.margin:
            return
        space.cheapest[kind], node.chance = min(cost, space.cheapest[kind]), chance_of_winning(space, node)
        cost += price_table(space, node) - int64(node.chance) * space.weight.chance // POINT
    elif space.table.deals:
        return
    else:
        cost += STUCK
    if cost < space.best_cost:
        space.best, space.best_cost = number, cost
