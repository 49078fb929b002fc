"""The search for any win: best first between one deal and the next, drawn to piles that it has seldom seen."""

from collections.abc import Iterator
from heapq import heapify, heappop, heappush, heapreplace
from itertools import islice
from operator import itemgetter
from typing import TypeAlias

from game.actions import COLUMNS
from game.solver.budget import Budget
from game.solver.moves import Line, Successor, Trail, deal, line_of, successors
from game.solver.piles import Position, position_of
from game.solver.weights import ANY_WIN
from game.table import Table

# The shares of a stage's positions that are dealt, and that then start the next stage.
_DEALT, _KEPT = 0.25, 0.18
# How many times more positions the last stage gets.
_ENDGAME = 2
# A column that is empty before a deal has to be filled again, so it is worth this much less than in play.
_REFILL = 1032

_Node: TypeAlias = tuple[int, Position, int, Trail]
"""Cost, position, moves made and trail."""


def explore(table: Table, quota: int, attempt: int, budget: Budget) -> Line | None:
    """A win found by visiting about `quota` positions for each deal, or None. Raises `Spent`."""
    position = position_of(table, ANY_WIN, attempt)
    starts: list[_Node] = [(sum(pile.cost for pile in position), position, 0, None)]
    for _ in range(len(table.stock) // COLUMNS):
        starts = _deal_best(list(_visit(starts, quota, budget)), quota, budget)
    for cost, position, _, trail in _visit(starts, quota * _ENDGAME, budget):
        if not cost and not any(pile.length for pile in position):
            return line_of(trail)
    return None


def _visit(starts: list[_Node], quota: int, budget: Budget) -> Iterator[_Node]:
    """Yield up to `quota` positions that moves alone can reach.

    Left to cost alone, the search would try every order and mixture of a few harmless moves. Those make the same
    piles again and again, so a move pays for the visits that its two piles have had.
    """
    per_move, stale, familiar = ANY_WIN.move, ANY_WIN.stale, ANY_WIN.familiar
    by_key = {sum([pile.key for pile in node[1]]): node for node in reversed(starts)}
    seen = set(by_key)
    waiting: list[tuple[int, int, _Node, Successor | None]]
    waiting = [(node[0] + per_move * node[2], key, node, None) for key, node in by_key.items()]
    heapify(waiting)

    while waiting and quota:
        priority, key, node, successor = waiting[0]
        cost, position, moves, trail = node
        if successor:
            change, _, source, target, count, rest, grown = successor
            cost, moves = cost + change, moves + 1
            few, many = (rest.visits, grown.visits) if rest.visits < grown.visits else (grown.visits, rest.visits)
            now = cost + per_move * moves + stale * few.bit_length() + familiar * many.bit_length()
            if now > priority:
                heapreplace(waiting, (now, key, node, successor))
                continue
            piles = list(position)
            piles[source], piles[target] = rest, grown
            position = tuple(piles)
            node = cost, position, moves, (trail, source, target, count)
        heappop(waiting)
        budget.spend()
        quota -= 1
        yield node

        for pile in position:
            pile.visits += 1
        base = cost + per_move * (moves + 1)
        for successor in successors(position, key, seen):
            few, many = successor[5].visits, successor[6].visits
            if many < few:
                few, many = many, few
            heappush(
                waiting,
                (
                    base + successor[0] + stale * few.bit_length() + familiar * many.bit_length(),
                    successor[1],
                    node,
                    successor,
                ),
            )


def _deal_best(visited: list[_Node], quota: int, budget: Budget) -> list[_Node]:
    """The best positions after a deal, judged by their costs both before it and after."""
    ranked = []
    for node in visited:
        gaps = [pile.length for pile in node[1]].count(0)
        ranked.append((node[0] + ANY_WIN.move * node[2] + _REFILL * gaps, node))
    ranked.sort(key=itemgetter(0))

    dealt = []
    for before, (_, position, moves, trail) in islice(ranked, int(quota * _DEALT)):
        budget.spend()
        if after := deal(position, moves, trail):
            dealt.append((4 * before + 3 * (after[0] + ANY_WIN.move * after[2]), after))
    dealt.sort(key=itemgetter(0))
    return [node for _, node in dealt[: int(quota * _KEPT)]]
