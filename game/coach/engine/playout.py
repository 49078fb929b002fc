"""Whole games in compiled code, on cards of its own shuffling, to fit and train the coach."""

from numpy import uint64

from game.actions import COLUMNS
from game.coach.engine.bits import int64
from game.coach.engine.compiling import compiled, entry_point
from game.coach.engine.judging import goes_on
from game.coach.engine.pile_features import describe_pile
from game.coach.engine.piles import mixed
from game.coach.engine.rivals import add_rival
from game.coach.engine.search import plan
from game.coach.engine.table_features import describe_place, describe_table, survey
from game.coach.engine.tables import follow, show_cards
from game.coach.engine.workspace import CERTAIN, KING, Workspace, Workspaces
from game.coach.terms import STAGES
from game.table import LAID_OUT, RUNS_TO_WIN

_SETTLED = CERTAIN // 80
"""This near to a win or a loss, a choice teaches little."""
_SPREAD = 1000


@entry_point
def play(spaces: Workspaces, seed: int, positions: int, studying: bool) -> None:
    """Leave in `notes` the end of each plan that was chosen, and then how the game ended.

    In `studying`, some rivals of each are noted too, with what the same next cards would have made of them. Three in
    four such games stop once they are as good as won.
    """
    space = spaces[0]
    _lay_out(space, seed)
    last = -1
    while _plan_on(space, positions):
        best = space.nodes[space.best]
        if studying and _SETTLED < best.chance < CERTAIN - _SETTLED:
            for _ in range(1 if best.turning else 2):
                add_rival(space, positions // 2, int64(space.dice) < 0, int64(_SPREAD))
        last = _note(space, int64(space.best), last)
        if studying and best.chance > CERTAIN - _SETTLED // 4 and seed % 4:
            return
        _play_each_end(space, positions, last)
    _note(space, int64(-1), last)


@compiled
def _lay_out(space: Workspace, seed: int) -> None:
    table, count = space.table, 0
    space.dice = uint64(seed)
    for suit in range(table.suits):
        for card in range(16 * suit + 1, 16 * suit + KING + 1):
            for _ in range(RUNS_TO_WIN // table.suits):
                space.dice = mixed(space.dice, count)
                place = int64(space.dice >> uint64(1)) % (count + 1)
                space.unseen[count] = space.unseen[place]
                space.unseen[place] = card
                count += 1
    for column in range(COLUMNS):
        table.size[column], table.down[column] = 0, (LAID_OUT - 1 - column) // COLUMNS + 1
    table.runs[0] = table.runs[1] = table.runs[2] = table.runs[3] = table.turned = table.moves = 0
    table.deals, table.dealing, space.noted_count, space.note_count = STAGES - 1, False, 0, 0


@compiled
def _plan_on(space: Workspace, positions: int) -> bool:
    """Show the cards that are due, and plan. Does the game go on?"""
    show_cards(space)
    plan(space, positions, int64(0))
    while not goes_on(space.best_cost) and space.best:
        follow(space, int64(space.best))
        plan(space, positions, int64(0))
    return goes_on(space.best_cost)


@compiled
def _play_each_end(space: Workspace, positions: int, chosen: int) -> None:
    """Note each rival and the end that it leads to. Then leave the table that the best makes."""
    rivals, kept = 0, space.end_count - 1
    for index in range(space.end_count):
        if space.ends[index] != space.best:
            space.end_notes[rivals] = rival = _note(space, int64(space.ends[index]), int64(-1))
            space.notes[rival].rival_of = rival - chosen
            space.tables[kept] = space.table
            follow(space, int64(space.ends[index]))
            space.tables[rivals], rivals = space.table, rivals + 1
            space.table = space.tables[kept]
    follow(space, int64(space.best))
    space.tables[kept] = space.table
    for index in range(rivals):
        space.table = space.tables[index]
        _note(space, int64(space.best) if _plan_on(space, positions) else -1, space.end_notes[index])
    space.table = space.tables[kept]


@compiled
def _note(space: Workspace, end: int, before: int) -> int:
    """Note a node, or with -1 that the game is over, as what the note `before` led to. Returns the note's number."""
    number, table = int64(space.note_count), space.table
    note = space.notes[number]
    space.note_count += 1
    if before >= 0:
        space.notes[before].after = number - before
    note.pack, note.deals, note.over, note.after, note.rival_of = table.suits >> 1, table.deals, end < 0, 0, 0
    note.runs, note.turned = table.runs[0] + table.runs[1] + table.runs[2] + table.runs[3], table.turned - COLUMNS
    if note.over:
        for part in range(COLUMNS + 1):
            note.counts[part] = 0
        return number
    node = space.nodes[end]
    survey(space, node)
    for part in range(COLUMNS + 1):
        start = space.noted_count
        if part < COLUMNS:
            describe_pile(space, int64(node.piles[part]))
            describe_place(space, node, part)
        else:
            describe_table(space, node)
        note.counts[part] = space.noted_count - start
    return number
