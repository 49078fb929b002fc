"""What a player may see of a table."""

from collections.abc import Mapping
from typing import Any, NamedTuple, Self

from game.actions import Deal, Move
from game.cards import RANKS, Card
from game.errors import Illegal, Refusal
from game.table import Table, fits, run_length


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
        """The inverse of `to_json`, for a view that a site has sent. Other fields are passed over."""
        columns = tuple(ColumnView(column["down"], tuple(column["up"])) for column in value["columns"])
        return cls(columns, value["stock"], tuple(value["runs"]), value["turned"])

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
