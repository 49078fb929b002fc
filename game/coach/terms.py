"""What the coach notices. A cost is the sum of these terms, each times its weight, and the lower the better.

A *break* is where one run lies on another: a *step* if the ranks follow on, and otherwise a *misfit*. A pile's *base*
is its lowest face-up card. Ranks are counted from the middle, and odds in 32nds.
"""

from typing import NamedTuple

STAGES = 6
"""There is a weight for each number of deals left."""


class Term(NamedTuple):
    """The fitting starts at `guess`, and tries changes of about `nudge`. A `staged` term varies with the deals left."""

    guess: int
    nudge: int
    staged: bool = False


TERMS = {
    # Of one pile. These guide the search.
    "occupied": Term(1300, 260, staged=True),  # it is not empty
    "hidden": Term(370, 130, staged=True),  # each card face down
    "any_hidden": Term(-120, 220, staged=True),
    "deeply_hidden": Term(-100, 180),  # three or more
    "turning": Term(-1550, 300, staged=True),  # a card is turning
    "ace_on_top": Term(150, 130),
    "top_rank": Term(8, 18),  # of any other card
    "long_run": Term(-25, 8, staged=True),  # the square of each run's length
    "king_run": Term(-50, 36, staged=True),  # each card of a run from a king
    "ace_run": Term(-15, 36),  # each card of a run to an ace
    "sighted_join": Term(-10, 30, staged=True),  # each join, for each rank of its suit in sight beyond ten
    "base_on_hidden": Term(4, 22),  # by its rank, unless it is a king
    "king_on_hidden": Term(0, 220),
    "base_on_floor": Term(5, 22),
    "king_on_floor": Term(50, 220, staged=True),
    "clear_base": Term(-20, 24),  # by its rank, with no misfit above it, unless it is a king
    "clear_king": Term(200, 220),
    "step": Term(1150, 190, staged=True),
    "step_on_hidden": Term(60, 120),
    "buried_step": Term(0, 120),  # under a misfit
    "step_rank": Term(-18, 20),  # of the upper card
    "misfit": Term(500, 180, staged=True),
    "misfit_rank": Term(0, 20),  # of the upper card
    "inversion": Term(230, 140),  # the upper card is not the lower in rank
    "near_miss": Term(-60, 160),  # one rank is missing between them
    "misfit_on_ace": Term(-100, 190),
    "king_misfit": Term(0, 220, staged=True),
    "king_buries": Term(15, 30),  # each card under such a king
    "any_misfit": Term(170, 190),  # with no card face down
    "any_misfit_on_hidden": Term(-40, 180),
    "any_break": Term(250, 180, staged=True),  # with no card face down
    "any_break_on_hidden": Term(240, 160),
    "completed": Term(-6000, 900, staged=True),  # each run that has left the table
    # Of a plan.
    "move": Term(12, 150),  # each move
    # Of the way to the first card that turns, since that card may change the plan.
    "delay": Term(25, 16),  # each move
    "commitment": Term(40, 90),  # each misfit that is lifted
    "ready_column": Term(-300, 260),  # a column is empty as it turns
    "ready_homes": Term(-12, 20),  # failing that, the odds that it fits on a pile
    "ready_takers": Term(-12, 20),  # and that a top run fits on it
    "ready_suits": Term(-15, 36),  # the odds of either in suit
    # Of the whole table, where a plan ends.
    "deal": Term(300, 380),
    "deal_homes": Term(10, 30),
    "deal_takers": Term(15, 30),
    "spare_column": Term(1100, 340, staged=True),  # a column is empty
    "homes": Term(-20, 26),  # failing both
    "takers": Term(-30, 26),
    "suits": Term(-15, 40),
    "single": Term(-150, 190, staged=True),  # up to three piles that one move could empty
    "nearest": Term(30, 70),  # the moves to empty the pile that needs fewest
    "in_reach": Term(-20, 60),  # each rank that lies under no misfit
    "sighted_pair": Term(-50, 70, staged=True),  # each different join in a suit with all of its ranks in sight
}
