"""The solver's form of a column. Equal columns are one object, so what is known about one is worked out once."""

from typing import TypeAlias

from game.cards import RANK_OF, SUITS, Card
from game.table import Column

KING = 13


def code(card: Card) -> int:
    """A number whose low four bits are the rank, so that neighbours in a run differ by one."""
    return SUITS.index(card[1]) * 16 + RANK_OF[card]


class Pile:
    """A run of `length` cards from `head` down to `top`, and the pile that lifting it would leave."""

    __slots__ = ("cost", "grown", "head", "hidden", "length", "rank", "top", "under")

    def __init__(self, under: "Pile | None", head: int, length: int, hidden: bool) -> None:
        self.under = under or self
        self.head, self.length, self.hidden = head, length, hidden
        self.top = top = head - length + 1 if length else 0
        self.rank = top & 15
        self.grown: dict[int, Pile] = {}
        self.cost = 0
        if under is not None:
            rank = head & 15
            if not under.length:
                self.cost = 10 if rank == KING else 14
            else:
                self.cost = under.cost + (10 if hidden else 6 if under.rank == rank + 1 else 11)

    def put(self, head: int, length: int, hidden: bool = False) -> "Pile":
        """This pile with a run on it; `hidden` if this pile's top card is face down. A full run leaves."""
        name = head << 5 | length << 1 | hidden
        pile = self.grown.get(name)
        if pile is None:
            if self.top == head + 1 and not hidden:
                pile = self.under.put(self.head, self.length + length, self.hidden)
            else:
                pile = self if length == KING else Pile(self, head, length, hidden)
            self.grown[name] = pile
        return pile

    def cut(self, count: int) -> "Pile":
        """This pile without its top `count` cards."""
        return self.under if count == self.length else self.under.put(self.head, self.length - count, self.hidden)


Position: TypeAlias = tuple[Pile, ...]


def position_of(columns: tuple[Column, ...]) -> Position:
    """The columns as piles that share one empty pile, and so one memory."""
    empty, piles = Pile(None, 0, 0, False), []
    for down, up in columns:
        pile = empty
        for index, card in enumerate(down + up):
            pile = pile.put(code(card), 1, 0 < index <= len(down))
        piles.append(pile)
    return tuple(piles)
