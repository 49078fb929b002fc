"""The solver's form of a column. Equal piles are one object, so what is known about one is worked out once."""

from typing import NamedTuple, TypeAlias

from game.actions import COLUMNS
from game.cards import RANK_OF, SUITS, Card
from game.solver.weights import Weights
from game.table import Table

ACE, KING = 1, 13
RANK_BITS = 15
DEALS = 5

# Ten keys add up to less than 2**60, where Python's integers get slower.
_KEY_BITS = 2**56 - 1
_SCRAMBLE = 0x9E3779B97F4A7D


def code(card: Card) -> int:
    """A number whose low four bits are the rank, so that neighbours in a run differ by one."""
    return SUITS.index(card[1]) * 16 + RANK_OF[card]


class Place(NamedTuple):
    """One column between two deals. With the stock gone the columns are alike, and share one place."""

    weights: Weights
    deals_made: int
    next_card: int  # 0 with the stock gone
    next_floor: "Pile | None"  # the same column, empty, after the next deal


class Pile:
    """A run of `length` cards from `head` down to `top`, lying on the pile `under`, whose top card may be `hidden`.

    A face-down card is a run of its own. An empty pile has length 0 and lies on itself. The sum of a position's
    `key`s stands for the position.
    """

    __slots__ = (
        "burden", "carried", "cost", "dealt", "grown", "head", "hidden", "key", "length", "name", "place", "rank",
        "size", "top", "under", "visits",
    )  # fmt: skip

    def __init__(self, place: Place, key: int) -> None:
        self.place = place
        self.key = key
        self.under = self
        self.hidden = False
        self.head = self.top = self.rank = self.length = self.size = self.name = 0
        self.burden = self.cost = self.visits = 0
        self.grown: dict[int, Pile] = {}
        self.carried: Pile | None = None
        self.dealt: Pile | None = None

    def put(self, head: int, length: int, hidden: bool = False) -> "Pile":
        """This pile with a run on it; `hidden` if this pile's top card is face down. A full run leaves."""
        name = hidden << 10 | head << 4 | length
        pile = self.grown.get(name)
        if pile is None:
            if self.top == head + 1 and not hidden:
                pile = self.under.put(self.head, self.length + length, self.hidden)
            elif length == KING:
                pile = self
            else:
                pile = Pile(self.place, _scramble(self.key + name))
                pile._lay(self, head, length, hidden)
            self.grown[name] = pile
        return pile

    def cut(self, count: int) -> "Pile":
        """This pile without its top `count` cards."""
        return self.under if count == self.length else self.under.put(self.head, self.length - count, self.hidden)

    def deal(self) -> "Pile":
        """This pile after the next deal. Once asked for, it is also `dealt`."""
        self.dealt = self._carry().put(self.place.next_card, 1)
        return self.dealt

    def _carry(self) -> "Pile":
        """The same cards in the column's next place."""
        if self.carried is None:
            if self.length:
                self.carried = self.under._carry().put(self.head, self.length, self.hidden)
            else:
                assert self.place.next_floor
                self.carried = self.place.next_floor
        return self.carried

    def _lay(self, under: "Pile", head: int, length: int, hidden: bool) -> None:
        """Make this new pile a run on `under`, and price it. `burden` is what stays of `cost` once it is covered."""
        weights, deals_made, next_card, _ = self.place
        self.under, self.head, self.length, self.hidden = under, head, length, hidden
        self.name = head << 4 | length
        self.size = under.size + length
        self.top = top = head - length + 1
        self.rank = rank = top & RANK_BITS

        head_rank = head & RANK_BITS
        if not under.length:
            cost = (weights.king_floor if head_rank == KING else weights.floor) + weights.floor_per_deal * deals_made
        elif under.rank != head_rank + 1:
            cost = (weights.king_misfit if head_rank == KING else weights.misfit) + weights.hidden * hidden
        elif not hidden:
            cost = weights.off_suit
        else:
            cost = weights.hidden_in_suit if under.top == head + 1 else weights.hidden_off_suit
        self.burden = cost = under.burden + cost + (weights.card - weights.long_run * length) * length

        if rank == ACE:
            cost += weights.ace
        elif rank == (next_card & RANK_BITS) + 1:
            cost -= weights.next_in_suit if top == next_card + 1 else weights.next_off_suit
        self.cost = cost + self.key % weights.jitter


Position: TypeAlias = tuple[Pile, ...]


def position_of(table: Table, weights: Weights, attempt: int = 0) -> Position:
    """`table` as fresh piles. Each `attempt` gives them other keys, and so other jitter."""
    last = Pile(Place(weights, DEALS, 0, None), _scramble(attempt + 1))
    floors = [last] * COLUMNS
    for index in reversed(range(len(table.stock))):
        column = index % COLUMNS
        later = floors[column]
        place = Place(weights, later.place.deals_made - 1, code(table.stock[index]), later)
        floors[column] = Pile(place, _scramble(later.key - column - 1))

    piles = []
    for pile, (down, up) in zip(floors, table.columns, strict=True):
        for index, card in enumerate(down + up):
            pile = pile.put(code(card), 1, 0 < index <= len(down))
        piles.append(pile)
    return tuple(piles)


def _scramble(number: int) -> int:
    """Squaring keeps keys from being linear in their cards, which would give different positions one sum."""
    number = number * _SCRAMBLE & _KEY_BITS
    return number * number >> 28 & _KEY_BITS
