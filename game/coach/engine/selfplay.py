"""Whole games in compiled code, for the fitting. The search is given only the view, as it is everywhere."""

from typing import Any

from numpy import int64

from game.actions import COLUMNS
from game.cards import DECK_SIZE
from game.coach import features as f
from game.coach.engine.compiling import compiled, entry_point
from game.coach.engine.costs import price_cards_in_sight, price_pile, price_table
from game.coach.engine.search import STUCK, WON, plan
from game.coach.engine.workspace import KING, NEVER, Workspace
from game.table import LAID_OUT

MOST_PLANS = 50
"""Each of those that count ends in one of the 44 turns or 5 deals."""


@entry_point
def play(space: Workspace, deck: Any, positions: int, counts: Any, stages: Any) -> int:
    """Play `deck`, leaving the last view in `space`. Returns how many plans ended in a turn or a deal.

    For each of them, `counts` gets the features of the table that it aimed at, and `stages` the deals left.
    """
    table = space.table
    table.deals = f.STAGES - 1
    for suit in range(4):
        table.runs[suit] = 0
    for column in range(COLUMNS):
        table.size[column], table.down[column] = 0, (LAID_OUT - 1 - column) // COLUMNS + 1
        _settle(table, deck, column)

    plans = 0
    while True:
        plan(space, positions)
        if space.best_cost > NEVER // 2:
            return plans
        stuck, over = space.best_cost > STUCK // 2, space.best_cost < WON // 2
        if not (stuck or over):
            _count_features(space)
            for feature in range(f.COUNT):
                counts[plans, feature] = space.counts[feature]
            stages[plans] = table.deals
            plans += 1
        if _follow_line(space, deck):
            continue
        if table.deals:
            for column in range(COLUMNS):
                table.cards[column, table.size[column]] = deck[DECK_SIZE - COLUMNS * table.deals + column]
                table.size[column] += 1
                _settle(table, deck, column)
            table.deals -= 1
        elif over or not space.length:
            return plans


@compiled
def _follow_line(space: Workspace, deck: Any) -> bool:
    """Make the line's moves up to the first that turns a card. Did one?"""
    table = space.table
    for index in range(space.length):
        source, target, count = int64(space.line[index, 0]), int64(space.line[index, 1]), space.line[index, 2]
        space.moves += 1
        table.size[source] -= count
        for place in range(count):
            table.cards[target, table.size[target]] = table.cards[source, table.size[source] + place]
            table.size[target] += 1
        if _settle(table, deck, source) | _settle(table, deck, target):
            return True
    return False


@compiled
def _settle(table: Any, deck: Any, column: int) -> bool:
    """Take away a full run, and turn a card that is left bare. Did one turn?"""
    size, run = int64(table.size[column]), 1
    while run < size and table.cards[column, size - run - 1] == table.cards[column, size - run] + 1:
        run += 1
    if run == KING:
        table.runs[table.cards[column, size - 1] >> 4] += 1
        table.size[column] -= KING
    if table.size[column] or not table.down[column]:
        return False
    table.down[column] -= 1
    table.cards[column, 0], table.size[column] = deck[COLUMNS * table.down[column] + column], 1
    return True


@compiled
def _count_features(space: Workspace) -> None:
    node = space.nodes[space.best]
    for feature in range(f.COUNT):
        space.counts[feature] = 0
    space.counting = True
    for column in range(COLUMNS):
        price_pile(space, int64(node.piles[column]))
    price_table(space, int64(space.best))
    price_cards_in_sight(space)
    space.counts[f.COMPLETED] = node.runs
    space.counting = False
