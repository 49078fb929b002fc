"""What a player may see of a table."""

import reprlib
from collections import Counter
from collections.abc import Container, Mapping
from typing import Any, NamedTuple, Self

from game.actions import COLUMNS, Deal, Move
from game.cards import DECK_SIZE, RANK_OF, RANKS, SUIT_COUNTS, SUITS, Card, pack
from game.errors import Illegal, Malformed, Refusal
from game.table import FACE_DOWN, LAID_OUT, MOST_DOWN, Table, fits, run_length


class ColumnView(NamedTuple):
    """The number of face-down cards, and the face-up cards with the covered ones first."""

    down: int
    up: tuple[Card, ...]

    @property
    def empty(self) -> bool:
        return not (self.down or self.up)

    @property
    def turning(self) -> bool:
        """Whether a move that was only tried has bared a face-down card here."""
        return bool(self.down and not self.up)


class View(NamedTuple):
    """A table with counts in place of its hidden cards."""

    columns: tuple[ColumnView, ...]
    stock: int
    runs: tuple[str, ...]
    turned: int

    @classmethod
    def of(cls, table: Table) -> Self:
        """Built up from what may be seen, so that a new field of `Table` cannot leak."""
        columns = tuple([ColumnView(len(down), up) for down, up in table.columns])
        return cls(columns, len(table.stock), table.runs, table.turned)

    @classmethod
    def from_json(cls, value: Mapping[str, Any]) -> Self:
        """The inverse of `to_json`, for a view that a site sent. Other fields are passed over. Raises `Malformed`."""
        columns = tuple(
            ColumnView(_field(column, "down", int), _names(column, "up", RANK_OF, "a card such as TH"))
            for column in _field(value, "columns", list, tuple)
        )
        runs = _names(value, "runs", tuple(SUITS), "a suit such as H")
        view = cls(columns, _field(value, "stock", int), runs, _field(value, "turned", int))
        check_view(view)
        return view

    def legal_actions(self) -> list[Move | Deal]:
        """Every move and deal that the rules allow, less those that need a card that is turning."""
        actions: list[Move | Deal] = [Deal()] if self.stock and all(up for _, up in self.columns) else []
        takers = [(target, column.up) for target, column in enumerate(self.columns) if not column.turning]
        for source, (_, up) in enumerate(self.columns):
            for count in range(1, run_length(up) + 1):
                actions += [Move(source, target, count) for target, onto in takers if fits(up[-count], onto)]
        return actions

    def after(self, move: Move) -> "View":
        """Try `move`. A card that it would turn stays face down, and its column is `turning`. Raises `Illegal`."""
        giver, taker = self.columns[move.source], self.columns[move.target]
        if move.count > run_length(giver.up):
            raise Illegal(Refusal.NOT_A_RUN)
        if taker.turning or not fits(giver.up[-move.count], taker.up):
            raise Illegal(Refusal.DOES_NOT_FIT)
        columns, runs, up = list(self.columns), self.runs, taker.up + giver.up[-move.count :]
        if run_length(up) == len(RANKS):
            runs, up = (*runs, up[-1][1]), up[: -len(RANKS)]
        columns[move.source] = ColumnView(giver.down, giver.up[: -move.count])
        columns[move.target] = ColumnView(taker.down, up)
        return View(tuple(columns), self.stock, runs, self.turned)

    def to_json(self) -> dict[str, object]:
        return {
            "columns": [{"down": down, "up": up} for down, up in self.columns],
            "stock": self.stock,
            "runs": self.runs,
            "turned": self.turned,
        }


def check_view(view: View) -> None:
    """Raise `Malformed` unless its counts and cards are those of some game."""
    if len(view.columns) != COLUMNS:
        raise Malformed(f"{len(view.columns)} columns, not {COLUMNS}")
    hidden = [column.down for column in view.columns]
    stocks = range(0, DECK_SIZE - LAID_OUT + 1, COLUMNS)
    if min(hidden) < 0 or max(hidden) > MOST_DOWN or sum(hidden) > FACE_DOWN or view.stock not in stocks:
        raise Malformed("no game has such counts of cards face down or in the stock")
    seen = [*(card for _, up in view.columns for card in up), *(rank + suit for suit in view.runs for rank in RANKS)]
    if (total := len(seen) + sum(hidden) + view.stock) != DECK_SIZE:
        raise Malformed(f"{total} cards, not {DECK_SIZE}")
    if not any(Counter(seen) <= Counter(pack(suits)) for suits in SUIT_COUNTS):
        raise Malformed("no pack holds all of these cards")
    if view.turned != FACE_DOWN - sum(hidden):
        raise Malformed(f"turned: it is {view.turned}, but {sum(hidden)} of the {FACE_DOWN} cards are still face down")


def _field(value: object, name: str, *kinds: type) -> Any:
    if not isinstance(value, Mapping) or name not in value:
        raise Malformed(f"{name}: it is missing")
    if type(value[name]) not in kinds:
        raise Malformed(f"{name}: it must be {'a whole number' if int in kinds else 'a list'}")
    return value[name]


def _names(value: object, name: str, known: Container[str], wanted: str) -> tuple[str, ...]:
    names = tuple(_field(value, name, list, tuple))
    for each in names:
        if not isinstance(each, str) or each not in known:
            raise Malformed(f"{name}: {reprlib.repr(each)} is not {wanted}")
    return names
