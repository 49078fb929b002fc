"""Cards and decks as people type and save them."""

import codecs
import re
import reprlib
import unicodedata

from game.cards import Card, Deck, as_deck
from game.errors import Malformed

MAX_FILE_BYTES = 2 * 1024 * 1024

_SUIT_SYMBOLS = str.maketrans("♠♤♥♡♦♢♣♧", "SSHHDDCC", "\ufe0e\ufe0f")
_CARD = re.compile(r"(10|[2-9ATJQK])([SHDC])")
# Quotes and brackets come with a row of a spreadsheet, or with a deck copied out of a record.
_WORD = re.compile(r"[^\s,;|\"'“”‘’\[\]\ufeff\u200b]+")
_NOT_A_DECK = re.compile(r"\s*(#|sep=.\s*$)")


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


def read_cards(text: str) -> list[Card]:
    """The cards in `text`, in any case, with ``10`` or ``T``, and suit letters or symbols."""
    cards = []
    for word in _WORD.findall(unicodedata.normalize("NFKC", text).translate(_SUIT_SYMBOLS).upper()):
        if _CARD.sub("", word):
            raise Malformed(f"{reprlib.repr(word)} is not a card")
        cards += [rank.replace("10", "T") + suit for rank, suit in _CARD.findall(word)]
    return cards


def read_decks(text: str) -> list[Deck]:
    """One deck from each line that is not blank or a ``#`` comment. An error names its line."""
    decks = []
    for number, line in enumerate(re.split(r"\r*\n|\r", text), 1):
        try:
            if not _NOT_A_DECK.match(line) and (cards := read_cards(line)):
                decks.append(as_deck(cards))
        except Malformed as error:
            raise Malformed(f"line {number}: {error}") from None
    return decks
