"""Where the cards lie, and how moves and deals change that."""

from collections.abc import Sequence
from typing import NamedTuple

from game.actions import COLUMNS, Deal, Move
from game.cards import RANK_OF, RANKS, SUITS, Card, as_deck
from game.errors import Illegal, Refusal

LAID_OUT = 54
FACE_DOWN = LAID_OUT - COLUMNS
MOST_DOWN = 5
"""In one column."""
RUNS_TO_WIN = 8

_FULL_RUN = {suit: tuple(rank + suit for rank in reversed(RANKS)) for suit in SUITS}
_FULL_LENGTH = len(RANKS)


class Column(NamedTuple):
    """Face-down and face-up cards, each with the covered ones first."""

    down: tuple[Card, ...]
    up: tuple[Card, ...]


class Table(NamedTuple):
    """A position, hidden cards included. The stock's next card is its first; `runs` holds suits."""

    columns: tuple[Column, ...]
    stock: tuple[Card, ...]
    runs: tuple[str, ...] = ()

    @property
    def turned(self) -> int:
        """How many of the 44 face-down cards are now up or gone."""
        return FACE_DOWN - sum([len(column.down) for column in self.columns])

    @property
    def won(self) -> bool:
        return len(self.runs) == RUNS_TO_WIN


class Effect(NamedTuple):
    """What followed by itself in one column: a full run left, a card turned up, or both."""

    column: int
    completed: bool
    turned: bool


def lay_out(deck: Sequence[Card]) -> Table:
    """The opening table. Raises `Malformed` unless `deck` is a whole pack."""
    cards = as_deck(deck)
    piles = (cards[index:LAID_OUT:COLUMNS] for index in range(COLUMNS))
    return Table(tuple(Column(pile[:-1], pile[-1:]) for pile in piles), cards[LAID_OUT:])


def run_length(up: Sequence[Card]) -> int:
    """How many of these face-up cards can be lifted together."""
    length = min(len(up), 1)
    while length < len(up):
        lower, upper = up[-length - 1], up[-length]
        if lower[1] != upper[1] or RANK_OF[lower] != RANK_OF[upper] + 1:
            break
        length += 1
    return length


def fits(card: Card, up: Sequence[Card]) -> bool:
    """Whether `card` may be put on a column that shows `up`."""
    return not up or RANK_OF[up[-1]] == RANK_OF[card] + 1


def refusal(table: Table, action: Move | Deal) -> Refusal | None:
    """Why the rules forbid `action`, or None if they allow it."""
    if isinstance(action, Move):
        up = table.columns[action.source].up
        if action.count > run_length(up):
            return Refusal.NOT_A_RUN
        # A run never fits its own column, whose top card is the run's lowest.
        return None if fits(up[-action.count], table.columns[action.target].up) else Refusal.DOES_NOT_FIT
    if not table.stock:
        return Refusal.STOCK_EMPTY
    if all(column.up for column in table.columns):
        return None
    on_table = sum(len(column.down) + len(column.up) for column in table.columns)
    return Refusal.TOO_FEW_CARDS if on_table < COLUMNS else Refusal.EMPTY_COLUMN


def legal_actions(table: Table) -> list[Move | Deal]:
    """Every move and deal that the rules allow, useful or not."""
    actions: list[Move | Deal] = [] if refusal(table, Deal()) else [Deal()]
    for source, (_, up) in enumerate(table.columns):
        for count in range(1, run_length(up) + 1):
            for target, column in enumerate(table.columns):
                if fits(up[-count], column.up):
                    actions.append(Move(source, target, count))
    return actions


def advance(table: Table, action: Move | Deal) -> tuple[Table, tuple[Effect, ...]]:
    """The table after `action`, and the effects that `retreat` needs. Raises `Illegal`."""
    if code := refusal(table, action):
        raise Illegal(code)
    columns, stock, runs = list(table.columns), table.stock, table.runs
    touched: Sequence[int]
    if isinstance(action, Move):
        _shift(columns, action.source, action.target, action.count)
        touched = (action.source, action.target)
    else:
        columns = [Column(down, (*up, card)) for (down, up), card in zip(columns, stock, strict=False)]
        stock, touched = stock[COLUMNS:], range(COLUMNS)

    effects = []
    for index in touched:
        down, up = columns[index]
        if completed := len(up) >= _FULL_LENGTH and up[-_FULL_LENGTH:] == _FULL_RUN[up[-1][1]]:
            runs, up = (*runs, up[-1][1]), up[:-_FULL_LENGTH]
        if turned := bool(down and not up):
            down, up = down[:-1], down[-1:]
        if completed or turned:
            columns[index] = Column(down, up)
            effects.append(Effect(index, completed, turned))
    return Table(tuple(columns), stock, runs), tuple(effects)


def retreat(table: Table, action: Move | Deal, effects: Sequence[Effect]) -> Table:
    """The table that `advance` started from."""
    columns, stock, runs = list(table.columns), table.stock, table.runs
    for index, completed, turned in reversed(effects):
        down, up = columns[index]
        if turned:
            down, up = down + up, ()
        if completed:
            runs, up = runs[:-1], up + _FULL_RUN[runs[-1]]
        columns[index] = Column(down, up)
    if isinstance(action, Move):
        _shift(columns, action.target, action.source, action.count)
    else:
        stock = tuple(up[-1] for _, up in columns) + stock
        columns = [Column(down, up[:-1]) for down, up in columns]
    return Table(tuple(columns), stock, runs)


def _shift(columns: list[Column], source: int, target: int, count: int) -> None:
    giver, taker = columns[source], columns[target]
    columns[source] = Column(giver.down, giver.up[:-count])
    columns[target] = Column(taker.down, taker.up + giver.up[-count:])
