"""Piles form a tree, in which each is its parent and one more card. So a move is a short walk, with no copying."""

from numpy import uint64

from game.coach.engine.compiling import compiled, inlined
from game.coach.engine.workspace import KING, RANK_BITS, Workspace
from game.table import MOST_DOWN

EMPTY = 0


@inlined
def mixed(key: uint64, number: int) -> uint64:
    """A hash of both."""
    key = (key + uint64(number + 1)) * uint64(0x9E3779B97F4A7C15)
    key = (key ^ key >> uint64(32)) * uint64(0xD6E8FEB86659FD93)
    return key ^ key >> uint64(32)


@compiled
def forget_piles(space: Workspace) -> None:
    """Leave only the piles with nothing face up, each numbered by its cards face down."""
    for card in range(len(space.floor)):
        space.floor[card] = 0
    for down in range(MOST_DOWN + 1):
        pile = space.piles[down]
        pile.key, pile.down, pile.work, pile.priced = mixed(uint64(0), 100 + down), down, 2 * down, False
        pile.weighed, pile.anchor = False, pile.key * uint64(down > 0)
    space.pile_count, space.generation = MOST_DOWN + 1, space.generation % 2**26 + 1


@inlined
def _in_any_suit(cards: int, like: int) -> int:
    """These bits for cards of one suit, repeated for every suit."""
    return (cards >> (like & ~RANK_BITS)) * 0x0001_0001_0001_0001


@compiled
def new_pile(space: Workspace, parent: int, card: int) -> int:
    number: int = space.pile_count
    space.pile_count += 1
    pile, under = space.piles[number], space.piles[parent]
    pile.key, pile.parent, pile.top = mixed(under.key, card), parent, card
    pile.size, pile.down, pile.visits, pile.priced = under.size + 1, under.down, 0, False
    pile.weighed = False
    pile.misfits = under.misfits + (under.size > 0 and under.top & RANK_BITS != (card & RANK_BITS) + 1)
    pile.anchor = under.anchor if parent == EMPTY or (under.size and pile.misfits == under.misfits) else pile.key
    if under.top == card + 1:
        pile.run, pile.below, pile.joins = under.run + 1, under.below, under.joins | 1 << card
    else:
        pile.run, pile.below, pile.joins = 1, parent, under.joins
    pile.reach = under.reach * (pile.misfits == under.misfits) | 1 << (card & RANK_BITS)
    # A king can only move to another empty column.
    pile.work = under.work + (pile.run == 1) + 3 * (card & RANK_BITS == KING)
    head = card + pile.run - 1
    parted = (1 << head + 1) - (1 << card + 1)
    pile.homes = _in_any_suit(1 << head + 1, card) | parted | (pile.below != EMPTY)
    pile.splits = _in_any_suit(parted, card) & ~parted | (pile.run > 1)
    for suit in range(4):
        pile.onto[suit] = 0
    return number


@inlined
def with_card(space: Workspace, pile: int, card: int) -> int:
    """`card` must fit."""
    if pile == EMPTY:
        if not space.floor[card]:
            space.floor[card] = new_pile(space, pile, card)
        return int(space.floor[card])
    onto = space.piles[pile].onto
    if not onto[card >> 4]:
        onto[card >> 4] = new_pile(space, pile, card)
    return int(onto[card >> 4])
