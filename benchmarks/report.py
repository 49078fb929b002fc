"""What the benchmarks share: percentiles, Markdown tables, and random decks."""

import math
from collections.abc import Iterable, Sequence
from hashlib import sha256

from game import shuffle
from game.cards import Deck


def percentile(values: Sequence[float], part: float) -> float:
    return sorted(values)[math.ceil(part * len(values)) - 1]


def share(outcomes: Sequence[bool]) -> str:
    """How many are true, with the 95% Wilson interval."""
    if not (count := len(outcomes)):
        return "0 of 0"
    part, spread = sum(outcomes) / count, 1.96**2 / count
    middle, error = part + spread / 2, math.sqrt(spread * part * (1 - part) + spread**2 / 4)
    low, high = abs(middle - error) / (1 + spread), (middle + error) / (1 + spread)
    return f"{sum(outcomes)} of {count}: {part:.0%} ({low:.0%} to {high:.0%})"


def print_table(heads: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Each row appears as soon as it has been measured."""
    print(f"\n| {' | '.join(heads)} |\n|{' --- |' * len(heads)}")
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)


def print_side_by_side(columns: dict[str, dict[str, str]]) -> None:
    """The same figures, measured in each of several set-ups."""
    figures = next(iter(columns.values()))
    print_table(["Figure", *columns], ([name, *(column[name] for column in columns.values())] for name in figures))


def random_decks(suits: int, count: int, series: str = "benchmark") -> list[Deck]:
    """The same decks in every run. No weights were fitted on them."""
    return [shuffle(sha256(f"{series} {suits} {number}".encode()).digest(), suits) for number in range(count)]
