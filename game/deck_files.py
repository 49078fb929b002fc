"""The layouts of a deck file: cards in the order dealt, or a table written pile by pile."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from game.actions import COLUMNS
from game.cards import DECK_SIZE, RANKS, Card, as_deck
from game.errors import Malformed
from game.reading import is_cards, read_cards, words_of
from game.table import LAID_OUT, Column, Table, lay_out, run_length

LAYOUTS = (
    "A deck is 104 cards such as AS or 10h in the order dealt, on one line or several, with or without a title; "
    'or its piles, from "Play0: |5H |KS 3S" to "Play9:" with | before each face-down card, '
    'then "Deal0:" to "Deal4:" and "Off:"'
)

_LONGEST_TITLE = 100
_OPENING_HEIGHTS = [6] * 4 + [5] * 6
_PLAYS = [f"Play{index}" for index in range(COLUMNS)]
_DEALS = [f"Deal{index}" for index in range(5)]

_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_COMMENT = re.compile(r"[\s\"\ufeff]*(#|sep=.\s*$)")
_PILE = re.compile(r"\W*(play\s*\d|deal\s*[0-4]|off)\s*:(.*)", re.IGNORECASE)
_PILE_WORD = re.compile(r"(\|?)\s*([^\s,;|]+)")


class _Line(NamedTuple):
    number: int
    text: str


class _Row(NamedTuple):
    line: _Line
    cards: list[Card]


def read_tables(text: str, *, stock_from_end: bool = False) -> list[Table]:
    """The table of each deck in `text`. Raises `Malformed`, naming the line.

    With `stock_from_end`, the last ten cards of a listed deck are the first to be dealt from its stock.
    """
    lines = _lines(text)
    if any(_pile_name(line) in _PLAYS for line in lines):
        if stock_from_end:
            raise Malformed("Deal0: to Deal4: already give the order of the stock")
        tables = [_from_piles(piles) for piles in _split_piles(lines)]
    else:
        tables = [_from_rows(rows, stock_from_end) for rows in _split_rows(lines)]
    if lines and not tables:
        _cards_on(lines[0])
    return tables


def has_stock_apart(text: str) -> bool:
    """Whether some line holds a whole stock and nothing else. Programs list such a pile from either end."""
    return any(sum(map(is_cards, words_of(line.text))) == DECK_SIZE - LAID_OUT for line in _lines(text))


def _lines(text: str) -> list[_Line]:
    numbered = enumerate(re.split(r"\r*\n|\r", _COLOUR.sub("", text)), 1)
    return [_Line(number, line) for number, line in numbered if words_of(line) and not _COMMENT.match(line)]


@contextmanager
def _blaming(first: _Line, last: _Line | None = None) -> Iterator[None]:
    try:
        yield
    except Malformed as error:
        where = f"lines {first.number} to {last.number}" if last and last != first else f"line {first.number}"
        raise Malformed(f"{where}: {error}") from None


def _cards_on(line: _Line) -> list[Card]:
    with _blaming(line):
        return read_cards(line.text)


def _is_title(line: _Line, *, first: bool) -> bool:
    """A long line is more likely a deck in another notation, unless it is a spreadsheet's row of headings."""
    words = words_of(line.text)
    cards = sum(map(is_cards, words))
    if len(" ".join(words)) <= _LONGEST_TITLE:
        return cards * 2 < len(words)
    return first and not cards and len(words) > 1


def _split_rows(lines: list[_Line]) -> Iterator[list[_Row]]:
    """The rows of each deck. One that is nearly a deck stands alone, so that a fault is blamed on its own line."""
    rows: list[_Row] = []
    held, first = 0, True
    for line in lines:
        if _is_title(line, first=first):
            continue
        cards, first = _cards_on(line), False
        if rows and held + len(cards) > DECK_SIZE and len(cards) > LAID_OUT:
            yield rows
            rows, held = [], 0
        rows.append(_Row(line, cards))
        if (held := held + len(cards)) >= DECK_SIZE:
            yield rows
            rows, held = [], 0
    if rows:
        yield rows


def _from_rows(rows: list[_Row], stock_from_end: bool) -> Table:
    with _blaming(rows[0].line, rows[-1].line):
        cards = list(as_deck([card for row in rows for card in row.cards]))
        lengths = [len(row.cards) for row in rows]
        # Each of these is a whole pack too, and would be solved as another deal than the one meant.
        if sorted(lengths[:COLUMNS], reverse=True) == _OPENING_HEIGHTS:
            raise Malformed("these rows look like columns: label them Play0: to Play9:")
        if _is_spread(rows):
            raise Malformed("the four extra cards are not under the first four columns: write the piles")
    if stock_from_end:
        deals = [cards[start : start + COLUMNS] for start in range(LAID_OUT, DECK_SIZE, COLUMNS)]
        cards[LAID_OUT:] = [card for deal in reversed(deals) for card in deal]
    return lay_out(cards)


def _is_spread(rows: list[_Row]) -> bool:
    """Whether this is a picture of a table whose row of four reaches far to the right."""
    widths = [len(row.line.text.expandtabs().rstrip(" ,;")) for row in rows[:COLUMNS]]
    counts = [len(row.cards) for row in rows[:COLUMNS]]
    if 4 not in counts or counts[0] != COLUMNS:
        return False
    short = counts.index(4)
    return short < 5 or widths[short] > 0.55 * widths[0]


def _pile_name(line: _Line) -> str | None:
    return "".join(match[1].split()).capitalize() if (match := _PILE.match(line.text)) else None


def _split_piles(lines: list[_Line]) -> Iterator[dict[str, _Line]]:
    """The lines of each table, by the name of their pile."""
    piles: dict[str, _Line] = {}
    for line in lines:
        if name := _pile_name(line):
            if name in piles:
                yield piles
                piles = {}
            piles[name] = _Line(line.number, line.text.partition(":")[2])
        elif not _is_title(line, first=False):
            raise Malformed(f"line {line.number}: it names no pile")
    yield piles


def _from_piles(piles: dict[str, _Line]) -> Table:
    """An opening table, or a position from the middle of a game."""
    marked = {name: _marked_cards(line) for name, line in piles.items()}
    cards = {name: [card for card, _ in pile] for name, pile in marked.items()}
    stock = [card for name in _DEALS for card in cards.get(name, [])]
    runs = tuple(card[1] for card in cards.get("Off", []))
    with _blaming(min(piles.values()), max(piles.values())):
        if absent := [name for name in _PLAYS if name not in piles]:
            raise Malformed(f"there is no {absent[0]}:")
        on_table = [card for name in _PLAYS for card in cards[name]]
        as_deck([*on_table, *stock, *(rank + suit for suit in runs for rank in RANKS)])
    for name in _DEALS:
        if len(cards.get(name, [])) not in (0, COLUMNS):
            raise Malformed(f"line {piles[name].number}: a deal has {COLUMNS} cards, not {len(cards[name])}")
    # Before the first deal from the stock, a file with no marks cannot mean that every card is face up.
    unmarked = len(stock) == DECK_SIZE - LAID_OUT and not any(down for name in _PLAYS for _, down in marked[name])
    unmarked &= sorted((len(cards[name]) for name in _PLAYS), reverse=True) == _OPENING_HEIGHTS
    columns = []
    for name in _PLAYS:
        with _blaming(piles[name]):
            columns.append(_column(cards[name], [down or unmarked for _, down in marked[name]]))
    return Table(tuple(columns), tuple(stock), runs)


def _marked_cards(line: _Line) -> list[tuple[Card, bool]]:
    """Each card, and whether it is face down. ``TH..8H`` is short for ``TH 9H 8H``."""
    with _blaming(line):
        return [(card, bool(mark)) for mark, word in _PILE_WORD.findall(line.text) for card in _expand(word)]


def _expand(word: str) -> list[Card]:
    match [read_cards(end) for end in word.split("..")]:
        case [cards]:
            return cards
        case [[high], [low]] if high[1] == low[1] and RANKS.index(high[0]) > RANKS.index(low[0]):
            return [rank + high[1] for rank in reversed(RANKS[RANKS.index(low[0]) : RANKS.index(high[0]) + 1])]
    raise Malformed(f"{word[:20]!r} is not a run")


def _column(cards: list[Card], down: list[bool]) -> Column:
    """The top card is face up, marked or not."""
    hidden = sum(down[:-1])
    if not all(down[:hidden]):
        raise Malformed("a face-down card lies on a face-up one")
    up = tuple(cards[hidden:])
    if any(run_length(up[:end]) == len(RANKS) for end in range(len(RANKS), len(up) + 1)):
        raise Malformed("a whole run leaves the table: write its king after Off:")
    return Column(tuple(cards[:hidden]), up)
