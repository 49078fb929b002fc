"""What the face-up cards tell about the others."""

from game.actions import COLUMNS
from game.coach.engine.compiling import compiled
from game.coach.engine.workspace import CARD_CODES, KING, Workspace
from game.table import RUNS_TO_WIN


@compiled
def count_seen(space: Workspace) -> None:
    for card in range(CARD_CODES):
        space.seen[card] = 0
    for column in range(COLUMNS):
        for place in range(space.table.size[column]):
            space.seen[space.table.cards[column, place]] += 1


@compiled
def work_out_odds(space: Workspace) -> None:
    table, unseen = space.table, 0
    count_seen(space)
    space.sighted_suits = 0
    for suit in range(4):
        space.in_sight[suit] = 0
        copies = RUNS_TO_WIN // table.suits * (suit < table.suits) - table.runs[suit]
        for card in range(16 * suit + 1, 16 * suit + KING + 1):
            space.in_sight[suit] += space.seen[card] > 0
            space.card_odds[card] = max(copies - space.seen[card], 0)
            unseen += space.card_odds[card]
        if space.in_sight[suit] == KING:
            space.sighted_suits |= 0x7FFF << 16 * suit
    for rank in range(1, KING + 1):
        space.rank_odds[rank] = 0
        for card in range(rank, CARD_CODES, 16):
            space.card_odds[card] = 1024 * space.card_odds[card] // max(unseen, 1)
            space.rank_odds[rank] += space.card_odds[card]
