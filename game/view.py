"""What a player may see of a table."""

from typing import NamedTuple, Self

from game.cards import Card
from game.table import Table


class ColumnView(NamedTuple):
    """The number of face-down cards, and the face-up cards with the covered ones first."""

    down: int
    up: tuple[Card, ...]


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

    def to_json(self) -> dict[str, object]:
        return {
            "columns": [{"down": down, "up": up} for down, up in self.columns],
            "stock": self.stock,
            "runs": self.runs,
            "turned": self.turned,
        }
