"""The moves and deals that the searches try, on piles."""

from typing import TypeAlias

from game.actions import COLUMNS, Deal, Move
from game.solver.piles import KING, Pile, Position

Line: TypeAlias = tuple[Move | Deal, ...]

Trail: TypeAlias = "tuple[Trail, int, int, int] | None"
"""How a position was reached: the trail before it, then a move's source, target and count. A deal's count is 0."""

Successor: TypeAlias = tuple[int, int, int, int, int, Pile, Pile]
"""A move: the change in cost, the new key, source, target, count, and the new piles at source and target."""

_NO_HOMES: list[tuple[int, ...]] = [()] * (KING + 2)


def successors(position: Position, key: int, seen: set[int]) -> list[Successor]:
    """The promising moves that lead to a key not yet `seen`, which they join.

    A run is split only to make a longer one, and only the first empty column is used, so some wins are missed.
    """
    homes = _NO_HOMES.copy()
    for index, pile in enumerate(position):
        homes[pile.rank] += (index,)
    gap = homes[0][:1]

    found = []
    for source, pile in enumerate(position):
        length = pile.length
        if not length:
            continue
        targets = homes[pile.rank + length]
        rest = pile.under
        if gap and rest.length:
            targets += gap
        for target in targets:
            onto = position[target]
            grown = onto.grown.get(pile.name) or onto.put(pile.head, length)
            after = key + rest.key + grown.key - pile.key - onto.key
            if after not in seen and (grown.size > onto.size or _can_spare_a_run(position)):
                seen.add(after)
                change = rest.cost + grown.cost - pile.cost - onto.cost
                found.append((change, after, source, target, length, rest, grown))
        if length == 1:
            continue
        for count in range(1, length):
            for target in homes[pile.rank + count]:
                onto = position[target]
                if onto.top == pile.top + count and onto.head > pile.head:
                    rest, grown = pile.cut(count), onto.put(onto.top - 1, count)
                    after = key + rest.key + grown.key - pile.key - onto.key
                    if after not in seen and (grown.size > onto.size or _can_spare_a_run(position)):
                        seen.add(after)
                        change = rest.cost + grown.cost - pile.cost - onto.cost
                        found.append((change, after, source, target, count, rest, grown))
    return found


def _can_spare_a_run(position: Position) -> bool:
    """Whether the stock could still be dealt if a run left now."""
    return not position[0].place.next_card or sum([pile.size for pile in position]) >= KING + COLUMNS


def deal(position: Position, moves: int, trail: Trail) -> tuple[int, Position, int, Trail] | None:
    """Fill each empty column in the cheapest way, then deal: the new cost, position, count of moves and trail.

    None if there are too few cards to fill the columns.
    """
    piles = list(position)
    for target, floor in enumerate(position):
        if floor.length:
            continue
        best = None
        for source, pile in enumerate(piles):
            if pile.size > 1:
                for count in (1,) if pile.length in (1, pile.size) else (1, pile.length):
                    rest, moved = pile.cut(count), floor.put(pile.top + count - 1, count)
                    change = rest.cost + moved.cost - pile.cost
                    if best is None or change < best[0]:
                        best = change, source, count, rest, moved
        if best is None:
            return None
        _, source, count, piles[source], piles[target] = best
        moves, trail = moves + 1, (trail, source, target, count)
    dealt = tuple([pile.dealt or pile.deal() for pile in piles])
    return sum([pile.cost for pile in dealt]), dealt, moves, (trail, 0, 0, 0)


def line_of(trail: Trail) -> Line:
    """The actions that `trail` stands for, in the order of play."""
    line: list[Move | Deal] = []
    while trail:
        trail, source, target, count = trail
        line.append(Move(source, target, count) if count else Deal())
    return tuple(reversed(line))
