"""Cards as people type them, and the text of their files."""

import json
import re
import reprlib
import unicodedata

from game.cards import Card
from game.errors import Malformed

MAX_FILE_BYTES = 2 * 1024 * 1024
END_OF_FILE = "\x1a"
"""Ctrl-Z, with which DOS tools end a file."""

_SUIT_SYMBOLS = str.maketrans("♠♤♥♡♦♢♣♧", "SSHHDDCC", "\ufe0e\ufe0f")
_CARD = re.compile(r"(10|[2-9ATJQK])([SHDC])")
# Quotes and brackets come with a row of a spreadsheet, or with a deck copied out of a record. U+FFFD is what `decode`
# makes of a no-break space or a curly quote in Windows-1252.
_WORD = re.compile(rf"[^\s,;|\"'“”‘’\[\]\ufeff\u200b\ufffd{END_OF_FILE}]+")
_NEVER_IN_TEXT = re.compile(r"[\x00-\x08\x0e-\x19]")


def decode(data: bytes) -> str:
    """The text of a file in UTF-8, UTF-16 or UTF-32. Cards are ASCII, so another encoding spoils only a title."""
    if len(data) > MAX_FILE_BYTES:
        raise Malformed("a file may hold at most 2 MiB")
    return data.decode(json.detect_encoding(data), "replace")


def is_binary(text: str) -> bool:
    """Whether it has control characters that no editor writes."""
    return bool(_NEVER_IN_TEXT.search(text))


def words_of(text: str) -> list[str]:
    """What stands between the separators, in capitals and with suit symbols as letters."""
    return _WORD.findall(unicodedata.normalize("NFKC", text).translate(_SUIT_SYMBOLS).upper())


def count_cards(text: str) -> int:
    """How many cards `text` seems to hold, whatever else is in it and whatever marks stand around them."""
    parts = re.findall(r"[^\W_]+", " ".join(words_of(text)))
    return sum(len(_CARD.findall(part)) for part in parts if is_cards(part))


def is_cards(word: str) -> bool:
    """Whether one of `words_of` is a card, or several run together."""
    return not _CARD.sub("", word)


def read_cards(text: str) -> list[Card]:
    """The cards in `text`, in any case, with ``10`` or ``T``, and suit letters or symbols."""
    cards = []
    for word in words_of(text):
        if not is_cards(word):
            raise Malformed(f"{reprlib.repr(word)} is not a card")
        cards += [rank.replace("10", "T") + suit for rank, suit in _CARD.findall(word)]
    return cards
