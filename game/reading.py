"""Cards as people type them, and the text of their files."""

import codecs
import re
import reprlib
import unicodedata

from game.cards import Card
from game.errors import Malformed

MAX_FILE_BYTES = 2 * 1024 * 1024

_SUIT_SYMBOLS = str.maketrans("♠♤♥♡♦♢♣♧", "SSHHDDCC", "\ufe0e\ufe0f")
_CARD = re.compile(r"(10|[2-9ATJQK])([SHDC])")
# Quotes and brackets come with a row of a spreadsheet, or with a deck copied out of a record.
_WORD = re.compile(r"[^\s,;|\"'“”‘’\[\]\ufeff\u200b]+")


def decode(data: bytes) -> str:
    """The text of a file in UTF-8, UTF-16 or UTF-32, with or without a byte-order mark."""
    if len(data) > MAX_FILE_BYTES:
        raise Malformed("a file may hold at most 2 MiB")
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        encoding = "utf-32"
    elif data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encoding = "utf-16"
    elif 0 in data[:2]:
        encoding = "utf-16-le" if data[0] else "utf-16-be"
    else:
        encoding = "utf-8-sig"
    try:
        # DOS tools end a file with Ctrl-Z.
        return data.decode(encoding).rstrip("\x1a")
    except UnicodeDecodeError:
        # Notepad's "ANSI". Cards are ASCII, so the code page matters only to comments and spaces.
        if encoding == "utf-8-sig" and 0 not in data:
            return data.decode("cp1252", "replace")
        raise Malformed("the file is not text: save it as UTF-8") from None


def words_of(text: str) -> list[str]:
    """What stands between the separators, in capitals and with suit symbols as letters."""
    return _WORD.findall(unicodedata.normalize("NFKC", text).translate(_SUIT_SYMBOLS).upper())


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
