"""The geometry of a chart of recent games: a line for the win rate, over a mark for each game."""

from typing import NamedTuple

SHOWN = 40
WINDOW = 10
"""Each point is the win rate of this many games, up to and including its own."""
FEWEST = 3

# In the units of the viewBox in site/trend.html.
_LEFT, _RIGHT, _TOP, _BOTTOM = 44, 292, 10, 90


class Point(NamedTuple):
    x: int
    y: int
    won: bool


class Trend(NamedTuple):
    """`latest` and `before` are the outcomes of the last window and of the one before it, which the caption tells."""

    points: list[Point]
    latest: list[bool]
    before: list[bool]

    @property
    def line(self) -> str:
        return " ".join(f"{x},{y}" for x, y, _won in self.points)

    @property
    def area(self) -> str:
        return f"{_LEFT},{_BOTTOM} {self.line} {_RIGHT},{_BOTTOM}"

    @property
    def won_lately(self) -> int:
        return sum(self.latest)

    @property
    def won_before(self) -> int:
        return sum(self.before)


def trend_of(outcomes: list[bool]) -> Trend | None:
    """`outcomes` are oldest first. Too few of them make no trend."""
    if len(outcomes) < FEWEST:
        return None
    shown = range(len(outcomes))[-SHOWN:]
    points = []
    for step, number in enumerate(shown):
        window = outcomes[max(0, number + 1 - WINDOW) : number + 1]
        x = _LEFT + (_RIGHT - _LEFT) * step / (len(shown) - 1)
        y = _BOTTOM - (_BOTTOM - _TOP) * sum(window) / len(window)
        points.append(Point(round(x), round(y), outcomes[number]))
    return Trend(points, outcomes[-WINDOW:], outcomes[-2 * WINDOW : -WINDOW])
