"""A search of all legal play, which alone can prove a table lost."""

from game.solver.budget import Budget
from game.table import Table, advance, legal_actions


def is_lost(table: Table, limit: int, budget: Budget) -> bool:
    """True if at most `limit` positions can be reached and none is a win."""
    seen, waiting = {table}, [table]
    while waiting:
        budget.spend(1)
        table = waiting.pop()
        if table.won or len(seen) > limit:
            return False
        for action in legal_actions(table):
            after = advance(table, action)[0]
            if after not in seen:
                seen.add(after)
                waiting.append(after)
    return True
