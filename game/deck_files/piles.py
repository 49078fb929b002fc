"""Tables that are written pile by pile."""

import re
from collections.abc import Iterator

from game.actions import COLUMNS
from game.cards import DECK_SIZE, RANKS, Card, usual_suits
from game.deck_files.lines import Line, blaming, check_titles, is_title
from game.errors import Malformed
from game.reading import read_cards
from game.table import LAID_OUT, Column, Table, run_length

_OPENING_HEIGHTS = [6] * 4 + [5] * 6
_PLAYS = [f"Play{index}" for index in range(COLUMNS)]
_DEALS = [f"Deal{index}" for index in range(5)]

_PILE = re.compile(r"\W*(play\s*\d|deal\s*[0-4]|off)\s*:(.*)", re.IGNORECASE)
# A spreadsheet may put the mark in a cell of its own.
_PILE_WORD = re.compile(r"(\|[\s,;\"]*)?([^\s,;|\"]+)")


def names_a_column(line: Line) -> bool:
    return _pile_name(line) in _PLAYS


def read(lines: list[Line]) -> list[Table]:
    titles = {line for line in lines if not _pile_name(line) and is_title(line)}
    check_titles(lines, titles)
    return [_from_piles(piles) for piles in _split_piles([line for line in lines if line not in titles])]


def _pile_name(line: Line) -> str | None:
    return "".join(match[1].split()).capitalize() if (match := _PILE.match(line.text)) else None


def _split_piles(lines: list[Line]) -> Iterator[dict[str, Line]]:
    """The lines of each table, by the name of their pile."""
    piles: dict[str, Line] = {}
    for line in lines:
        if name := _pile_name(line):
            if name in piles:
                yield piles
                piles = {}
            piles[name] = Line(line.number, line.text.partition(":")[2])
        else:
            raise Malformed(f"line {line.number}: it names no pile")
    yield piles


def _from_piles(piles: dict[str, Line]) -> Table:
    """An opening table, or a position from the middle of a game."""
    marked = {name: _marked_cards(line) for name, line in piles.items()}
    cards = {name: [card for card, _ in pile] for name, pile in marked.items()}
    stock = [card for name in _DEALS for card in cards.get(name, [])]
    runs = tuple(card[1] for card in cards.get("Off", []))
    with blaming(min(piles.values()), max(piles.values())):
        if absent := [name for name in _PLAYS if name not in piles]:
            raise Malformed(f"there is no {absent[0]}:")
        on_table = [card for name in _PLAYS for card in cards[name]]
        suits = usual_suits([*on_table, *stock, *(rank + suit for suit in runs for rank in RANKS)])
    for name in _DEALS:
        if len(cards.get(name, [])) not in (0, COLUMNS):
            raise Malformed(f"line {piles[name].number}: a deal has {COLUMNS} cards, not {len(cards[name])}")
    # Before the first deal from the stock, a file with no marks cannot mean that every card is face up.
    unmarked = len(stock) == DECK_SIZE - LAID_OUT and not any(down for name in _PLAYS for _, down in marked[name])
    unmarked &= sorted((len(cards[name]) for name in _PLAYS), reverse=True) == _OPENING_HEIGHTS
    columns = []
    for name in _PLAYS:
        with blaming(piles[name]):
            pile = [card.translate(suits) for card in cards[name]]
            columns.append(_column(pile, [down or unmarked for _, down in marked[name]]))
    return Table(
        tuple(columns), tuple(card.translate(suits) for card in stock), tuple(run.translate(suits) for run in runs)
    )


def _marked_cards(line: Line) -> list[tuple[Card, bool]]:
    """Each card, and whether it is face down. ``TH..8H`` is short for ``TH 9H 8H``."""
    with blaming(line):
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
    if down != sorted(down, reverse=True):
        raise Malformed("a face-down card lies on a face-up one")
    up = tuple(cards[hidden:])
    if any(run_length(up[:end]) == len(RANKS) for end in range(len(RANKS), len(up) + 1)):
        raise Malformed("a whole run leaves the table: write its king after Off:")
    return Column(tuple(cards[:hidden]), up)
