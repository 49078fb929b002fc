"""Cards, and the packs that Spider is played with."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from typing import TypeAlias

from game.errors import Malformed

Card: TypeAlias = str
"""A rank followed by a suit, such as ``"TS"``."""

Deck: TypeAlias = tuple[Card, ...]

RANKS = "A23456789TJQK"
SUITS = "SHDC"
SUIT_COUNTS = (1, 2, 4)
DECK_SIZE = 104

RANK_OF: dict[Card, int] = {rank + suit: value for suit in SUITS for value, rank in enumerate(RANKS, 1)}
"""Every card's rank, from 1 for an ace to 13 for a king."""

_CARDS = {card: card for card in RANK_OF}
_PACKS = {
    "".join(suits): Counter({rank + suit: 8 // count for suit in suits for rank in RANKS})
    for count in SUIT_COUNTS
    for suits in combinations(SUITS, count)
}


def pack(suits: int) -> Deck:
    """The ordered pack: ace to king of each suit in turn, repeated up to 104 cards."""
    if suits not in SUIT_COUNTS:
        raise Malformed(f"Spider is played with 1, 2 or 4 suits, not {suits!r}")
    return tuple(RANK_OF)[: len(RANKS) * suits] * (8 // suits)


def suit_count(deck: Sequence[Card]) -> int:
    """The suit count of the pack that `deck` is nearest to."""
    held = Counter(deck)
    return max(SUIT_COUNTS, key=lambda suits: (held & Counter(pack(suits))).total())


def as_deck(cards: Sequence[Card]) -> Deck:
    """`cards` as a deck. Raises `Malformed`, naming the wrong cards, unless they are one whole pack."""
    _check_whole(Counter(cards), Counter(pack(suit_count(cards))))
    # Every deck shares the same 52 strings, which keeps an open game small.
    return tuple(_CARDS[card] for card in cards)


def usual_suits(cards: Sequence[Card]) -> dict[int, int]:
    """A table for `str.translate` that renames the suits of a pack in any one or two to spades, or spades and hearts.

    Raises `Malformed`, naming the wrong cards, unless `cards` are such a pack, or one in all four suits.
    """
    held = Counter(cards)
    suits = max(_PACKS, key=lambda suits: (held & _PACKS[suits]).total())
    _check_whole(held, _PACKS[suits])
    return str.maketrans(suits, SUITS[: len(suits)])


def in_usual_suits(cards: Sequence[Card]) -> Deck:
    """As `as_deck`, for a pack in any suits. No rule favours a suit, so the same moves play both decks."""
    suits = usual_suits(cards)
    return as_deck([card.translate(suits) for card in cards])


def _check_whole(held: Counter[Card], wanted: Counter[Card]) -> None:
    if held != wanted:
        faults = [f"{held.total()} cards, not {DECK_SIZE}"] if held.total() != DECK_SIZE else []
        for label, odd in (("missing", wanted - held), ("surplus", held - wanted)):
            if odd:
                names = " ".join(map(str, list(odd.elements())[:8]))
                faults.append(f"{label} {names}" + (f" and {odd.total() - 8} more" if odd.total() > 8 else ""))
        raise Malformed("; ".join(faults))
