"""Beam search, one move deeper at a time, with a beam for each number of deals made."""

from typing import Any

from game.actions import Deal, Move
from game.solver.budget import Budget
from game.solver.piles import code, position_of
from game.table import Table


def beam(table: Table, width: int, budget: Budget) -> list[Move | Deal] | None:
    rows = [[code(card) for card in table.stock[at : at + 10]] for at in range(0, len(table.stock), 10)]
    start = position_of(table.columns)
    arrivals: dict[int, list[Any]] = {0: [(sum(pile.cost for pile in start), start, None)]}
    for row in [*rows, None]:
        seen: set[Any] = set()
        dealt: dict[int, list[Any]] = {}
        children: list[Any] = []
        depth, last, best, stale = min(arrivals, default=0), max(arrivals, default=0), 10**9, 0
        while depth <= last or (children and stale < (8 if row else 30)):
            children += arrivals.get(depth, ())
            children.sort(key=lambda node: node[0])
            nodes = []
            for node in children:
                if node[1] not in seen:
                    seen.add(node[1])
                    nodes.append(node)
                    if len(nodes) == width:
                        break
            stale += 1
            if nodes and nodes[0][0] < best:
                best, stale = nodes[0][0], 0
            children = []
            for cost, position, path in nodes:
                budget.spend(1)
                if not cost and not row:
                    line: list[Move | Deal] = []
                    while path:
                        path, step = path
                        line.append(Move(*step) if step else Deal())
                    return line[::-1]
                homes: list[list[int]] = [[] for _ in range(15)]
                for index, pile in enumerate(position):
                    homes[pile.rank].append(index)
                if row and not homes[0]:
                    after = tuple([pile.put(card, 1) for pile, card in zip(position, row, strict=True)])
                    dealt.setdefault(depth, []).append((sum([pile.cost for pile in after]), after, (path, None)))
                for source, pile in enumerate(position):
                    for count in range(1, pile.length + 1):
                        head = pile.top + count - 1
                        whole = count == pile.length
                        for target in homes[pile.rank + count] + homes[0][: whole or bool(row)]:
                            onto = position[target]
                            if whole or onto.top == head + 1 or not onto.length:
                                child = list(position)
                                rest = child[source] = pile.cut(count)
                                grown = child[target] = onto.put(head, count)
                                change = rest.cost + grown.cost - pile.cost - onto.cost
                                children.append((cost + change, tuple(child), (path, (source, target, count))))
            depth += 1
        arrivals = dealt
    return None
