"""A beginner, who sees every move that fits and plans nothing. It reads no card that is face down."""

from collections.abc import Iterator
from functools import lru_cache
from hashlib import shake_128
from itertools import cycle

from game.actions import Deal, Move
from game.cards import RANK_OF, Card
from game.errors import Refusal
from game.table import Column, Table, advance, refusal, run_length


def beginners_steps(table: Table, seed: int | str) -> Iterator[tuple[Move | Deal, Table]]:
    """Each action of a player who takes any move that looks useful, as `seed` picks, with the table that it makes."""
    chances = cycle(shake_128(f"beginner {seed}".encode()).digest(256))
    dealing = False
    while True:
        action: Move | Deal
        # Once a column has been filled for a deal, an obvious move would only take that card back.
        if not dealing and (moves := _obvious_moves(table)):
            action = Move(*moves[next(chances) * len(moves) // 256])
        elif step := _toward_a_deal(table):
            action, dealing = step, isinstance(step, Move)
        else:
            return
        table = advance(table, action)[0]
        yield action, table


def _obvious_moves(table: Table) -> list[tuple[int, int, int]]:
    """Whole runs onto cards that they fit, or failing that into an empty column. No such move undoes another."""
    tops: dict[int, list[int]] = {}
    loose = []
    for index, column in enumerate(table.columns):
        top, count = _read(column.up)
        tops.setdefault(top, []).append(index)
        if count:
            loose.append((index, count, top + count))
    if fitting := [(source, target, count) for source, count, rank in loose for target in tops.get(rank, ())]:
        return fitting
    covering = [(source, count) for source, count, _ in loose if count < _size(table.columns[source])]
    return [(source, target, count) for source, count in covering for target in tops.get(0, ())]


@lru_cache(maxsize=4096)
def _read(up: tuple[Card, ...]) -> tuple[int, int]:
    """The top card's rank, and the length of its run, which is 0 if that already lies on a card that it fits."""
    if not up:
        return 0, 0
    count = run_length(up)
    settled = count < len(up) and RANK_OF[up[-count - 1]] == RANK_OF[up[-count]] + 1
    return RANK_OF[up[-1]], 0 if settled else count


def _toward_a_deal(table: Table) -> Move | Deal | None:
    """A card from the tallest column into an empty one, or the deal, or None if there can be no deal."""
    if (code := refusal(table, Deal())) is Refusal.EMPTY_COLUMN:
        sizes = list(map(_size, table.columns))
        return Move(sizes.index(max(sizes)), sizes.index(0), 1)
    return None if code else Deal()


def _size(column: Column) -> int:
    return len(column.down) + len(column.up)
