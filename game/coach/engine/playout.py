"""Games in compiled code, with no deck: each card that shows is drawn from those not yet seen."""

from numpy import uint64

from game.actions import COLUMNS
from game.coach.engine.bits import int64
from game.coach.engine.compiling import compiled, entry_point
from game.coach.engine.describing import describe_pile, describe_table
from game.coach.engine.odds import count_seen
from game.coach.engine.piles import mixed
from game.coach.engine.search import STUCK, WON, plan
from game.coach.engine.workspace import KING, Workspace, Workspaces
from game.table import RUNS_TO_WIN


@entry_point
def shuffle_unseen(spaces: Workspaces, seed: int) -> None:
    """Start a playout. The stock takes the first of the cards, and those that turn come from the end."""
    space = spaces[0]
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
    space.unseen_count, space.moves, space.dealing = count, 0, False


@entry_point
def play_on(spaces: Workspaces, positions: int) -> bool:
    """Show the cards that are due, plan, and play until more are. Does the game go on?

    If the network judged the plan's end, its features are left in `noted`.
    """
    space = spaces[0]
    _show_cards(space)
    plan(space, positions)
    space.noted_count = 0
    if WON < space.best_cost < STUCK // 2:
        end = space.nodes[space.best]
        for column in range(COLUMNS):
            describe_pile(space, int64(end.piles[column]))
            space.noted_ends[column] = space.noted_count
        describe_table(space, end)
        space.noted_ends[COLUMNS] = space.noted_count
    turning = _follow_line(space)
    space.dealing = not turning and space.table.deals > 0 and space.best_cost < STUCK // 2
    return bool(space.dealing or space.length)


@compiled
def _show_cards(space: Workspace) -> None:
    table = space.table
    table.deals -= space.dealing
    space.moves += space.dealing
    for column in range(COLUMNS):
        if space.dealing:
            table.cards[column, table.size[column]] = space.unseen[COLUMNS * table.deals + column]
            table.size[column] += 1
        if _settle(space, column):
            table.down[column] -= 1
            space.unseen_count -= 1
            table.cards[column, 0], table.size[column] = space.unseen[space.unseen_count], 1


@compiled
def _follow_line(space: Workspace) -> bool:
    """Make the line's moves up to the first that bares a card. Did one?"""
    table = space.table
    for index in range(space.length):
        source, target, count = int64(space.line[index, 0]), int64(space.line[index, 1]), space.line[index, 2]
        table.size[source] -= count
        space.moves += 1
        for place in range(count):
            table.cards[target, table.size[target]] = table.cards[source, table.size[source] + place]
            table.size[target] += 1
        if _settle(space, source) | _settle(space, target):
            return True
    return False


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
