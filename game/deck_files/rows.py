"""Decks that are listed in the order dealt.

Any order of a whole pack is some deal. So a table that is listed in another order shows it only by how its cards are
grouped, and would otherwise be solved as another deal than the one meant.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate, pairwise
from typing import NamedTuple

from game.actions import COLUMNS
from game.cards import DECK_SIZE, Card, in_usual_suits
from game.deck_files.lines import Line, blaming, check_titles, is_title
from game.errors import Malformed
from game.reading import count_cards, read_cards
from game.table import FACE_DOWN, LAID_OUT, Table, lay_out

_STOCK = DECK_SIZE - LAID_OUT
_WRITE_PILES = "write the piles, as Play0: to Play9: and Deal0: to Deal4:"
_STOCK_FIRST = "the stock seems to come first: put its 50 cards after the 54 of the table"
_GAP = re.compile(r"^[\s,;]*|[\s,;]+")


class _Row(NamedTuple):
    line: Line
    cards: list[Card]


def read(lines: list[Line], stock_from_end: bool) -> list[Table]:
    titles = set(filter(is_title, lines))
    check_titles(lines, titles)
    # With nothing but titles, the first says best what is wrong.
    rows = [_row(line) for line in [line for line in lines if line not in titles] or lines[:1]]
    return [_table(deck, stock_from_end) for deck in _split(rows)]


def _row(line: Line) -> _Row:
    with blaming(line):
        return _Row(line, read_cards(line.text))


def _split(rows: list[_Row]) -> Iterator[list[_Row]]:
    """The rows of each deck. One that is nearly a deck stands alone, so that a fault is blamed on its own line."""
    deck: list[_Row] = []
    held = 0
    for row in rows:
        if deck and held + len(row.cards) > DECK_SIZE and len(row.cards) > LAID_OUT:
            yield deck
            deck, held = [], 0
        deck.append(row)
        if (held := held + len(row.cards)) >= DECK_SIZE:
            yield deck
            deck, held = [], 0
    if deck:
        yield deck


def _table(rows: list[_Row], stock_from_end: bool) -> Table:
    with blaming(rows[0].line, rows[-1].line):
        cards = list(in_usual_suits([card for row in rows for card in row.cards]))
        _check_order(rows)
    if stock_from_end:
        deals = [cards[start : start + COLUMNS] for start in range(LAID_OUT, DECK_SIZE, COLUMNS)]
        cards[LAID_OUT:] = [card for deal in reversed(deals) for card in deal]
    return lay_out(cards)


def _check_order(rows: list[_Row]) -> None:
    """Raise `Malformed` unless the rows are one list that was wrapped, or the table's list and then the stock's."""
    ends = list(accumulate(len(row.cards) for row in rows))
    for sizes in _groupings(rows):
        counts = Counter(sizes)
        if (counts[6] == 4 and counts[5] >= 6) or (counts[11] == 4 and counts[10] == 6):
            raise Malformed(f"these groups of cards look like columns: {_WRITE_PILES}")
        # Fifty and then four are also a table's five full rows and its short one.
        if sizes[-1] == LAID_OUT and (_STOCK, LAID_OUT) not in pairwise(ends):
            raise Malformed(_STOCK_FIRST)
    if _is_wrapped(rows):
        return
    if ends[0] == _STOCK:
        raise Malformed(_STOCK_FIRST)
    if (FACE_DOWN, LAID_OUT) in pairwise(ends):
        raise Malformed(f"the face-up cards are apart from the face-down ones: {_WRITE_PILES}")
    if LAID_OUT in ends and _is_wrapped(table := rows[: ends.index(LAID_OUT) + 1]) and _is_wrapped(rows[len(table) :]):
        if len(table[0].cards) == COLUMNS and _is_spread(table[-1].line.text, table[0].line.text):
            raise Malformed(f"the four extra cards are not under the first four columns: {_WRITE_PILES}")
    # A few lines may be broken anywhere. Ten or more may be a table's columns.
    elif len(rows) >= COLUMNS or any(len(row.cards) == _STOCK for row in rows[:-1]):
        raise Malformed(f"these rows are of uneven lengths, as piles are: make them even, or {_WRITE_PILES}")


def _groupings(rows: list[_Row]) -> Iterator[list[int]]:
    """The sizes of the groups that lines make, that blank lines and titles make, and that each separator makes."""
    yield [len(row.cards) for row in rows]
    paragraphs = [len(rows[0].cards)]
    for above, row in pairwise(rows):
        if row.line.number > above.line.number + 1:
            paragraphs.append(0)
        paragraphs[-1] += len(row.cards)
    yield paragraphs
    for separator in (",", ";", "|", "]", "\t", "  ", ",,", ";;", "\t\t"):
        if any(separator in row.line.text for row in rows):
            yield [size for row in rows for part in row.line.text.split(separator) if (size := count_cards(part))]


def _is_wrapped(rows: list[_Row]) -> bool:
    """After a number of cards, or at a margin, where the two digits of a 10 make the number vary."""
    sizes = [len(row.cards) for row in rows]
    if len(set(sizes[:-1])) <= 1 and sizes[-1] <= sizes[0]:
        return True
    texts = [row.line.text.strip() for row in rows]
    margin = max(map(len, texts))
    return any("10" in text for text in texts) and all(len(f"{text}, 10S") > margin for text in texts[:-1])


def _is_spread(short: str, full: str) -> bool:
    """Whether the row of four leaves room for a card, before or between its own, that a full row does not."""
    (indent, *gaps), (usual_indent, *usual_gaps) = _gaps(short), _gaps(full)
    return indent > usual_indent + 1 or max(gaps, default=0) > max(usual_gaps, default=0) + 1


def _gaps(text: str) -> list[int]:
    """The width of what stands before each card. A cell's separator counts for more than padding can."""
    return [len(gap) + 2 * sum(map(gap.count, ",;\t")) for gap in _GAP.findall(text.replace('"', "").rstrip(" ,;\t"))]
