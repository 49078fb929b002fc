"""Standard competition ranking, as in 1, 2, 2, 4: equals share a rank, and those after them keep their own."""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from typing import TypeVar

T = TypeVar("T")


def ranked(
    best_first: Iterable[T], key: Callable[[T], object], *, start: int = 1, first_rank: int | None = None
) -> Iterator[tuple[int, T]]:
    """Each item with its rank. Items are equal if their keys are.

    For a later page of a table, `start` is its first item's position, and `first_rank` is that item's rank, which it
    may share with items on the page before.
    """
    position = start
    for _, equals in groupby(best_first, key):
        rank = first_rank if first_rank and position == start else position
        for item in equals:
            yield rank, item
            position += 1
