"""The layouts of a deck file: cards in the order dealt, a table written pile by pile, or a game's record."""

from game.cards import DECK_SIZE
from game.deck_files import piles, rows
from game.deck_files.lines import lines_of
from game.errors import Malformed
from game.reading import count_cards, is_binary
from game.records import deck_of, is_record
from game.table import LAID_OUT, Table, lay_out

LAYOUTS = (
    "A deck is 104 cards such as AS or 10h in the order dealt, on one line or several, with or without a title; "
    'or its piles, from "Play0: |5H |KS 3S" to "Play9:" with | before each face-down card, '
    'then "Deal0:" to "Deal4:" and "Off:"; or a game\'s record'
)


def read_tables(text: str, *, stock_from_end: bool = False) -> list[Table]:
    """The table of each deck in `text`, in the usual suits. Raises `Malformed`, naming the line.

    With `stock_from_end`, the last ten cards of a listed deck are the first to be dealt from its stock.
    """
    if is_binary(text):
        raise Malformed("this is not a deck file: it is not text. A game's save file or a workbook cannot be read")
    if is_record(text):
        if stock_from_end:
            raise Malformed("a record already gives the order of the stock")
        return [lay_out(deck_of(text))]
    lines = lines_of(text)
    if any(map(piles.names_a_column, lines)):
        if stock_from_end:
            raise Malformed("Deal0: to Deal4: already give the order of the stock")
        return piles.read(lines)
    return rows.read(lines, stock_from_end)


def has_stock_apart(text: str) -> bool:
    """Whether some line holds a whole stock and nothing else. Programs list such a pile from either end."""
    return not is_record(text) and any(count_cards(line.text) == DECK_SIZE - LAID_OUT for line in lines_of(text))
