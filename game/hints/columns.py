"""A column as the planner sees it, and how bad it is to have."""

from itertools import pairwise

from game.cards import RANK_OF, SUITS
from game.hints.weights import MIXED_SUITS, ONE_SUIT, Weights
from game.view import View

ACE, KING = 1, 13
RANK_BITS = 15
_KEY_BITS = 2**56 - 1


class Column:
    """`down` hidden cards under `cards`, which are numbers that differ by one along a run. Their low bits are the rank.

    `completed` says that a full run has just left. `settled` says that, or that an unknown card has turned up, in
    which case `cards` is empty and the column can be used no further.
    """

    __slots__ = (
        "_known",
        "cards",
        "completed",
        "cost",
        "down",
        "empty",
        "key",
        "rank",
        "run",
        "settled",
        "top",
        "weights",
    )

    def __init__(self, down: int, cards: tuple[int, ...], known: "_Known") -> None:
        self._known, self.weights = known, known.weights
        # Keys are added up. A tuple's hash is nearly linear, so without the square, two columns could swap tops unseen.
        self.key = hash((down, cards)) ** 2 >> 40 & _KEY_BITS
        self.completed = _run_length(cards) == KING
        if self.completed:
            cards = cards[:-KING]
        self.down, self.cards, self.run = down, cards, _run_length(cards)
        self.top = cards[-1] if cards else 0
        self.rank = self.top & RANK_BITS
        self.empty = not (down or cards)
        self.settled = self.completed or bool(down and not cards)
        self.cost = _price(down, cards, self.weights) - self.weights.run * self.completed

    def without(self, count: int) -> "Column":
        return self._known[self.down, self.cards[:-count]]

    def under(self, cards: tuple[int, ...]) -> "Column":
        return self._known[self.down, self.cards + cards]


class _Known(dict[tuple[int, tuple[int, ...]], Column]):
    """Every column met so far, so that each is priced once."""

    def __init__(self, weights: Weights) -> None:
        self.weights = weights

    def __missing__(self, contents: tuple[int, tuple[int, ...]]) -> Column:
        column = self[contents] = Column(*contents, self)
        return column


Position = tuple[Column, ...]


def position_of(view: View) -> Position:
    suits = {card[1] for _, up in view.columns for card in up}.union(view.runs)
    known = _Known(ONE_SUIT if len(suits) == 1 else MIXED_SUITS)
    return tuple(
        known[down, tuple(SUITS.index(card[1]) * 16 + RANK_OF[card] for card in up)] for down, up in view.columns
    )


def readiness(position: Position) -> int:
    """What it is worth to have homes for a card that is about to turn up, and runs that could go on it."""
    weights = position[0].weights
    if any(column.empty for column in position):
        return weights.gap
    tops = {column.rank for column in position} - {0, ACE}
    heads = {column.rank + column.run - 1 for column in position if column.cards} - {KING}
    return weights.top_rank * len(tops) + weights.head_rank * len(heads)


def _run_length(cards: tuple[int, ...]) -> int:
    length = min(len(cards), 1)
    while length < len(cards) and cards[-length - 1] == cards[-length] + 1:
        length += 1
    return length


def _price(down: int, cards: tuple[int, ...], weights: Weights) -> int:
    if not cards:
        return weights.column[down - 1] - weights.turn if down else 0

    cost, lowest = weights.column[down], cards[0] & RANK_BITS
    if down:
        cost += weights.king_on_hidden if lowest == KING else weights.rank_on_hidden * lowest
        cost += weights.card_on_hidden * len(cards)
    else:
        cost += weights.king_on_floor if lowest == KING else weights.rank_below_king * (KING - lowest)

    length, breaks, breaks_on_top = 1, 0, 0
    for lower, upper in pairwise(cards):
        if lower == upper + 1:
            length += 1
            continue
        cost -= weights.long_run * length * length
        length, breaks = 1, breaks + 1
        below, above = lower & RANK_BITS, upper & RANK_BITS
        if below == above + 1:
            cost += weights.off_suit
            breaks_on_top += 1
        else:
            cost += weights.misfit + weights.king_misfit * (above == KING) + weights.inversion * (above >= below)
            breaks_on_top = 0
    cost += (weights.breaks_on_hidden if down else weights.breaks)[min(breaks, 3)]
    cost += weights.off_suit_on_top * breaks_on_top - weights.long_run * length * length
    return cost + weights.ace * (cards[-1] & RANK_BITS == ACE)
