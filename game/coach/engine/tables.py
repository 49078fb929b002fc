"""Playing on the workspace's table, with the cards in `unseen`."""

from game.actions import COLUMNS
from game.cards import DECK_SIZE
from game.coach.engine.bits import int64
from game.coach.engine.compiling import compiled
from game.coach.engine.search import trace
from game.coach.engine.workspace import KING, Workspace


@compiled
def follow(space: Workspace, end: int) -> None:
    """Make the moves to this node, up to the first that bares a card. If none does, a deal is due, or the game ends."""
    table = space.table
    trace(space, end)
    table.dealing = table.deals > 0 and not space.nodes[end].turning
    for index in range(space.length):
        source, target, count = int64(space.line[index, 0]), int64(space.line[index, 1]), space.line[index, 2]
        table.size[source] -= count
        table.moves += 1
        for place in range(count):
            table.cards[target, table.size[target]] = table.cards[source, table.size[source] + place]
            table.size[target] += 1
        if _settle(space, source) | _settle(space, target):
            return


@compiled
def show_cards(space: Workspace) -> None:
    """Those that are due."""
    table = space.table
    table.deals -= table.dealing
    table.moves += table.dealing
    for column in range(COLUMNS):
        if table.dealing:
            table.cards[column, table.size[column]] = space.unseen[COLUMNS * table.deals + column]
            table.size[column] += 1
        if _settle(space, column):
            table.down[column] -= 1
            table.turned += 1
            table.cards[column, 0], table.size[column] = space.unseen[DECK_SIZE - table.turned], 1
    table.dealing = False


@compiled
def _settle(space: Workspace, column: int) -> bool:
    """Take away a full run. Is a card left bare?"""
    table = space.table
    size, run = int64(table.size[column]), 1
    while run < size and table.cards[column, size - run - 1] == table.cards[column, size - run] + 1:
        run += 1
    if run == KING:
        table.runs[table.cards[column, size - 1] >> 4] += 1
        table.size[column] -= KING
    return bool(table.down[column] and not table.size[column])
