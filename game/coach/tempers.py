"""Which moves a search tries first. These tolls are no part of what a plan costs.

One long search keeps to its own habits, and misses plans that a short one of another temper finds. So a large budget is
shared among several.
"""

from typing import NamedTuple


class Temper(NamedTuple):
    parting: int
    """For moving a part of a run."""
    patience: int
    """For a position in which a card is turning, so that what could be done first is not overlooked."""
    room: int
    """For each empty column."""
    depth: int
    """For each move to a position."""


TEMPERS = (
    Temper(3500, 1200, 0, 130),
    Temper(5000, 3000, 400, 250),
    Temper(7000, 0, -1400, 130),
    Temper(2500, 0, 400, 60),
    Temper(7000, 5000, -1400, 60),
    Temper(2500, 3000, 400, 130),
    Temper(7000, 1600, 0, 250),
    Temper(3500, 800, -600, 60),
    Temper(3500, 5000, 400, 130),
    Temper(2000, 3000, -1400, 60),
    Temper(7000, 800, 400, 130),
    Temper(1500, 1600, -600, 250),
)
SHARE = 8000
"""The fewest positions that are worth a search of another temper."""
