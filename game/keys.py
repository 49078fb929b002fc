"""From a key to its deck and its commitment. Published records depend on these, so they never change."""

from hashlib import sha256

from game.cards import DECK_SIZE, Deck, pack
from game.errors import Malformed

KEY_BYTES = 32


def shuffle(key: bytes, suits: int) -> Deck:
    """The ordered pack, sorted by the SHA-256 of the key followed by each card's index."""
    if len(key) != KEY_BYTES:
        raise Malformed(f"a key has {KEY_BYTES} bytes, not {len(key)}")
    cards = pack(suits)
    order = sorted(range(DECK_SIZE), key=lambda index: sha256(key + bytes([index])).digest())
    return tuple(cards[index] for index in order)


def commitment(key: bytes) -> str:
    """A fingerprint that fixes the deck without giving it away."""
    return sha256(key).hexdigest()
