"""The search for a short win: a beam that goes one move deeper at a time, between one deal and the next."""

from collections import defaultdict
from collections.abc import Iterator
from operator import itemgetter
from typing import TypeAlias

from game.actions import COLUMNS
from game.solver.budget import Budget
from game.solver.moves import Line, Successor, Trail, deal, line_of, successors
from game.solver.piles import Pile, Position, position_of
from game.solver.weights import SHORT_WIN, Weights
from game.table import Table

# Each stage's beam as a share of the width, by the number of deals left. Late positions differ more.
_SHARES = (2.0, 1.6, 1.25, 1.0, 0.8, 0.64)
# A position is dropped once its cost and moves are this far behind the stage's best; further in the last stage.
_MARGIN, _ENDGAME_MARGIN = 5400, 21600

_Node: TypeAlias = tuple[int, Position, Trail]
"""Cost, position and trail."""


def beam(table: Table, width: int, attempt: int, budget: Budget) -> Line | None:
    """A win found by keeping about `width` positions for each count of deals and moves, or None. Raises `Spent`."""
    weights = _weights_for(table)
    position = position_of(table, weights, attempt)
    arrivals: dict[int, list[_Node]] = {0: [(sum(pile.cost for pile in position), position, None)]}
    for deals_left in range(len(table.stock) // COLUMNS, 0, -1):
        dealt = defaultdict(list)
        for moves, (_, position, trail) in _sweep(arrivals, round(width * _SHARES[deals_left]), _MARGIN, weights):
            budget.spend()
            if after := deal(position, moves, trail):
                cost, position, moves, trail = after
                dealt[moves].append((cost, position, trail))
        if not dealt:
            return None
        arrivals = dealt
    for _, (cost, position, trail) in _sweep(arrivals, round(width * _SHARES[0]), _ENDGAME_MARGIN, weights):
        budget.spend()
        if not cost and not any(pile.length for pile in position):
            return line_of(trail)
    return None


def _weights_for(table: Table) -> Weights:
    suits = {card[1] for down, up in table.columns for card in down + up} | {card[1] for card in table.stock}
    return SHORT_WIN.get(len(suits), SHORT_WIN[4])


def _sweep(arrivals: dict[int, list[_Node]], width: int, margin: int, weights: Weights) -> Iterator[tuple[int, _Node]]:
    """Yield the positions of one stage with their counts of moves, fewest first. `arrivals` join at theirs."""
    stale, familiar = weights.stale, weights.familiar
    best = min(min(node[0] for node in nodes) + weights.move * moves for moves, nodes in arrivals.items())
    moves, last = min(arrivals), max(arrivals)
    seen: set[int] = set()
    candidates: list[tuple[int, _Node, Successor | None]] = []

    while candidates or moves <= last:
        candidates += [(node[0], node, None) for node in arrivals.pop(moves, ())]
        candidates.sort(key=itemgetter(0))
        layer = _choose(candidates, width, best + margin - weights.move * moves, seen)
        candidates = []
        # Many moves that make the same pile are one idea, and should not fill the next layer.
        made: dict[Pile, int] = {}
        for key, node in layer:
            yield moves, node
            cost, position, _ = node
            best = min(best, cost + weights.move * moves)
            for successor in successors(position, key, seen):
                rest, grown = successor[5], successor[6]
                few, many = made.get(rest, 0), made.get(grown, 0)
                made[rest], made[grown] = few + 1, many + 1
                if many < few:
                    few, many = many, few
                candidates.append(
                    (cost + successor[0] + stale * few.bit_length() + familiar * many.bit_length(), node, successor)
                )
        moves += 1


def _choose(
    candidates: list[tuple[int, _Node, Successor | None]], width: int, dearest: int, seen: set[int]
) -> list[tuple[int, _Node]]:
    """The first `width` distinct candidates that cost at most `dearest`, made into positions, with their keys."""
    layer = []
    for _, node, successor in candidates:
        cost, position, trail = node
        if successor:
            change, key, source, target, count, rest, grown = successor
            if cost + change > dearest:
                continue
            piles = list(position)
            piles[source], piles[target] = rest, grown
            node = cost + change, tuple(piles), (trail, source, target, count)
        else:
            if cost > dearest or (key := sum([pile.key for pile in position])) in seen:
                continue
            seen.add(key)
        layer.append((key, node))
        if len(layer) >= width:
            break
    return layer
