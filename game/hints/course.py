"""Choosing a plan so that advice, asked for afresh after every move, never goes round in a circle.

A search with a budget can change its mind from one move to the next. So there are three sources of advice, in order.
Each one, if it speaks at a position, also speaks at the next and is then nearer its end.
"""

from game.hints.columns import Position
from game.hints.planner import Goal, Plan, Planner, Shift, can_spare_a_run, key_of, shifted, shifts

_NEARBY_POSITIONS = 1500


def choose(position: Position, *, stock: bool) -> Plan | None:
    return _steady_plan(position, stock) or _nearest_goal(position, stock) or (_downhill(position) if stock else None)


def gains(position: Position, stock: bool, *, splitting: bool = False) -> list[tuple[int, Shift]]:
    """Each move with how much it lowers the table's cost by itself, the best first."""
    moves = [
        (position[shift[0]].cost + position[shift[1]].cost - giver.cost - taker.cost, shift)
        for shift, giver, taker in shifts(position, splitting=splitting)
        if not taker.completed or can_spare_a_run(position, stock)
    ]
    return sorted(moves, reverse=True)


def _steady_plan(position: Position, stock: bool) -> Plan | None:
    """The planner's plan, if taking its advice move after move is seen to reach a turn, a run or a deal."""
    planner, seen = Planner(stock=stock), set()
    first = current = planner.plan(position)
    while current and current.shifts and key_of(position) not in seen:
        seen.add(key_of(position))
        position = shifted(position, current.shifts[0])
        if any(column.settled for column in position):
            return first
        current = planner.plan(position)
    return first if current and not current.shifts else None


def _nearest_goal(start: Position, stock: bool) -> Plan | None:
    """The fewest moves to a turn or a run."""
    may_complete, seen = can_spare_a_run(start, stock), {key_of(start)}
    level: list[tuple[Position, tuple[Shift, ...]]] = [(start, ())]
    while level and len(seen) <= _NEARBY_POSITIONS:
        reached = []
        for position, path in level:
            for shift, giver, taker in shifts(position, splitting=False):
                if taker.completed and not may_complete:
                    continue
                if giver.settled or taker.settled:
                    return Plan((*path, shift), Goal.RUN if taker.completed else Goal.TURN)
                if (key := key_of(after := shifted(position, shift))) not in seen:
                    seen.add(key)
                    reached.append((after, (*path, shift)))
        level = reached
    return None


def _downhill(position: Position) -> Plan:
    """Toward a deal: fill an empty column, or else lower the cost without emptying one, or else deal."""
    gaps = _gaps(position)
    for gain, shift in gains(position, stock=True, splitting=True):
        left = _gaps(shifted(position, shift))
        if left < gaps or (gain > 0 and not gaps and not left):
            return Plan((shift,), Goal.DEAL)
    return Plan((), Goal.DEAL)


def _gaps(position: Position) -> int:
    return sum(column.empty for column in position)
