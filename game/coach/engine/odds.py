"""What the face-up cards tell about the others."""

from typing import Any

from game.actions import COLUMNS
from game.coach.engine.bits import int64
from game.coach.engine.compiling import compiled
from game.coach.engine.workspace import CARD_CODES, KING, RANK_BITS, Workspace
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
        space.rank_odds[rank] = space.unseen_ranks[rank] = 0
        for card in range(rank, CARD_CODES, 16):
            space.unseen_ranks[rank] += space.card_odds[card]
            space.card_odds[card] = 1024 * space.card_odds[card] // max(unseen, 1)
            space.rank_odds[rank] += space.card_odds[card]


@compiled
def odds_of_fitting(space: Workspace, node: Any) -> tuple[int, int, int]:
    """That the next card to show fits on a pile, that a top run fits on it, and of either in suit."""
    tops = heads = top_ranks = head_ranks = homes = takers = suits = 0
    for column in range(COLUMNS):
        pile = space.piles[node.piles[column]]
        if pile.size:
            top, head = int64(pile.top), int64(pile.top) + pile.run - 1
            homes += space.rank_odds[(top - 1) & RANK_BITS] * (~top_ranks >> (top & RANK_BITS) & 1)
            takers += space.rank_odds[(head + 1) & RANK_BITS] * (~head_ranks >> (head & RANK_BITS) & 1)
            suits += space.card_odds[(top - 1) & 63] * (~tops >> top & 1)
            suits += space.card_odds[(head + 1) & 63] * (~heads >> head & 1)
            tops, top_ranks = tops | 1 << top, top_ranks | 1 << (top & RANK_BITS)
            heads, head_ranks = heads | 1 << head, head_ranks | 1 << (head & RANK_BITS)
    return homes, takers, suits
