"""A table or a view as text, pile by pile, in the layout that deck files use."""

from collections.abc import Sequence

from game.actions import COLUMNS
from game.cards import RANKS, Card
from game.deck_files import read_tables
from game.errors import Malformed
from game.reading import read_cards
from game.table import FACE_DOWN, Table
from game.view import ColumnView, View, check_view

_UNSEEN = "??"


def to_text(position: Table | View) -> str:
    """Lines such as ``Play0: |5H |KS 3S``, ``Deal0: ...`` and ``Off: KS``. A view has ``??`` for each unseen card."""
    lines = [
        [f"Play{index}:", *(f"|{card}" for card in _cards(position.columns[index].down)), *position.columns[index].up]
        for index in range(COLUMNS)
    ]
    stock = _cards(position.stock)
    lines += [[f"Deal{at // COLUMNS}:", *stock[at : at + COLUMNS]] for at in range(0, len(stock), COLUMNS)]
    lines.append(["Off:", *(RANKS[-1] + suit for suit in position.runs)])
    return "\n".join(map(" ".join, lines))


def table_from_text(text: str) -> Table:
    """The one table in `text`, in any layout of a deck file. Raises `Malformed`."""
    tables = read_tables(text)
    if len(tables) != 1:
        raise Malformed(f"the text holds {len(tables)} tables, not one")
    return tables[0]


def view_from_text(text: str) -> View:
    """The view that `to_text` wrote. Raises `Malformed`."""
    piles: dict[str, str] = {}
    for label, _, cards in (line.partition(":") for line in text.splitlines()):
        if (name := label.strip()).startswith(("Play", "Deal", "Off")) and name in piles:
            raise Malformed(f"there is more than one {name}:")
        piles[name] = cards
    columns = []
    for name in (f"Play{index}" for index in range(COLUMNS)):
        if name not in piles:
            raise Malformed(f"there is no {name}:")
        down, _, up = piles[name].rpartition(_UNSEEN)
        if down.strip(" |?"):
            raise Malformed(f"{name}: a face-down card lies on a face-up one")
        columns.append(ColumnView(piles[name].count(_UNSEEN), tuple(read_cards(up))))
    stock = sum(cards.count(_UNSEEN) for name, cards in piles.items() if name.startswith("Deal"))
    runs = tuple(card[1] for card in read_cards(piles.get("Off", "")))
    view = View(tuple(columns), stock, runs, FACE_DOWN - sum(column.down for column in columns))
    check_view(view)
    return view


def _cards(cards: Sequence[Card] | int) -> Sequence[str]:
    return [_UNSEEN] * cards if isinstance(cards, int) else cards
