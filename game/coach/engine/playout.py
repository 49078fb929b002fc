"""Whole games in compiled code, with no deck: each card that shows is drawn from those not yet seen."""

from numpy import uint64

from game.actions import COLUMNS
from game.coach.engine.bits import int64
from game.coach.engine.compiling import compiled, entry_point
from game.coach.engine.odds import count_seen
from game.coach.engine.piles import mixed
from game.coach.engine.search import STUCK, plan
from game.coach.engine.workspace import KING, Workspace
from game.table import RUNS_TO_WIN


@entry_point
def play_out(space: Workspace, seed: int, positions: int, dealing: bool) -> None:
    """Play the table in `space` to its end, starting with a deal if `dealing`. One seed gives one order of cards."""
    table = space.table
    _shuffle_unseen(space, seed)
    for column in range(COLUMNS):
        _settle(space, column)
    while True:
        if dealing:
            table.deals -= 1
            for column in range(COLUMNS):
                table.cards[column, table.size[column]] = space.unseen[COLUMNS * table.deals + column]
                table.size[column] += 1
                _settle(space, column)
        plan(space, positions)
        turned = _follow_line(space)
        dealing = not turned and table.deals > 0 and space.best_cost < STUCK // 2
        if not (dealing or space.length):
            return


@compiled
def _shuffle_unseen(space: Workspace, seed: int) -> None:
    """The stock takes the first of them, and the cards that turn come from the end."""
    table, count, chance = space.table, 0, mixed(uint64(0), seed)
    count_seen(space)
    for suit in range(table.suits):
        for card in range(16 * suit + 1, 16 * suit + KING + 1):
            for _ in range(RUNS_TO_WIN // table.suits - table.runs[suit] - space.seen[card]):
                chance = mixed(chance, count)
                place = int64(chance >> uint64(1)) % (count + 1)
                space.unseen[count] = space.unseen[place]
                space.unseen[place] = card
                count += 1
    space.unseen_count = count


@compiled
def _follow_line(space: Workspace) -> bool:
    """Make the line's moves up to the first that turns a card. Did one?"""
    table = space.table
    for index in range(space.length):
        source, target, count = int64(space.line[index, 0]), int64(space.line[index, 1]), space.line[index, 2]
        table.size[source] -= count
        for place in range(count):
            table.cards[target, table.size[target]] = table.cards[source, table.size[source] + place]
            table.size[target] += 1
        if _settle(space, source) | _settle(space, target):
            return True
    return False


@compiled
def _settle(space: Workspace, column: int) -> bool:
    """Take away a full run, and turn a card that is left bare. Did one turn?"""
    table = space.table
    size, run = int64(table.size[column]), 1
    while run < size and table.cards[column, size - run - 1] == table.cards[column, size - run] + 1:
        run += 1
    if run == KING:
        table.runs[table.cards[column, size - 1] >> 4] += 1
        table.size[column] -= KING
    if table.size[column] or not table.down[column]:
        return False
    table.down[column] -= 1
    space.unseen_count -= 1
    table.cards[column, 0], table.size[column] = space.unseen[space.unseen_count], 1
    return True
