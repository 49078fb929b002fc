"""The geometry of a chart of how a rating has moved."""

import math
from typing import NamedTuple

from spiderhub.matches.models import Rating

SHOWN = 60
STEP = 50
"""The scale begins and ends at a multiple of this."""

# In the units of the viewBox in matches/charts.html.
_LEFT, _RIGHT, _TOP, _BOTTOM = 44, 292, 10, 90


class Chart(NamedTuple):
    """`values` are the rating before the matches shown, and after each."""

    rating: Rating
    values: list[int]

    @property
    def low(self) -> int:
        return STEP * math.floor(min(self.values) / STEP)

    @property
    def high(self) -> int:
        return max(self.low + STEP, STEP * math.ceil(max(self.values) / STEP))

    @property
    def change(self) -> int:
        return self.values[-1] - self.values[0]

    @property
    def line(self) -> str:
        across, up = (_RIGHT - _LEFT) / (len(self.values) - 1), (_BOTTOM - _TOP) / (self.high - self.low)
        low = self.low
        return " ".join(
            f"{_LEFT + across * step:.0f},{_BOTTOM - up * (value - low):.0f}" for step, value in enumerate(self.values)
        )


def chart_of(rating: Rating) -> Chart:
    """For a rating that has had a match."""
    latest = list(rating.sides.filter(number__gt=max(0, rating.matches - SHOWN)).order_by("number"))
    first = latest[0].skill_after.points - latest[0].change if latest else rating.points
    return Chart(rating, [first, *([side.skill_after.points for side in latest] or [first])])
