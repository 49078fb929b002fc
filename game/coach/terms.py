"""What the coach notices. A cost is the sum of these terms, each times its weight, and the lower the better.

A *break* is where one run lies on another: a *step* if the ranks follow on, and otherwise a *misfit*. A pile's *base*
is its lowest face-up card. Ranks are counted from the middle, and odds in 32nds.
"""

from typing import NamedTuple

STAGES = 6
"""There is a weight for each number of deals left."""


class Term(NamedTuple):
    """The fitting tries changes of about `nudge`. A `staged` term varies with the deals left."""

    nudge: int
    staged: bool = False


TERMS = {
    # Of one pile. These guide the search.
    "occupied": Term(260, staged=True),  # it is not empty
    "hidden": Term(130, staged=True),  # each card face down
    "any_hidden": Term(220, staged=True),
    "deeply_hidden": Term(180),  # three or more
    "turning": Term(300, staged=True),  # a card is turning
    "ace_on_top": Term(130),
    "top_rank": Term(18),  # of any other card
    "long_run": Term(8, staged=True),  # the square of each run's length
    "king_run": Term(36, staged=True),  # each card of a run from a king
    "ace_run": Term(36),  # each card of a run to an ace
    "sighted_join": Term(30, staged=True),  # each join, for each rank of its suit in sight beyond ten
    "base_on_hidden": Term(22),  # by its rank, unless it is a king
    "king_on_hidden": Term(220),
    "base_on_floor": Term(22),
    "king_on_floor": Term(220, staged=True),
    "clear_base": Term(24),  # by its rank, with no misfit above it, unless it is a king
    "clear_king": Term(220),
    "step": Term(190, staged=True),
    "step_on_hidden": Term(120),
    "buried_step": Term(120),  # under a misfit
    "step_rank": Term(20),  # of the upper card
    "misfit": Term(180, staged=True),
    "misfit_rank": Term(20),  # of the upper card
    "inversion": Term(140),  # the upper card is not the lower in rank
    "near_miss": Term(160),  # one rank is missing between them
    "misfit_on_ace": Term(190),
    "king_misfit": Term(220, staged=True),
    "king_buries": Term(30),  # each card under such a king
    "any_misfit": Term(190),  # with no card face down
    "any_misfit_on_hidden": Term(180),
    "any_break": Term(180, staged=True),  # with no card face down
    "any_break_on_hidden": Term(160),
    "completed": Term(900, staged=True),  # each run that has left the table
    # Of a plan.
    "move": Term(150),  # each move
    # Of the way to the first card that turns, since that card may change the plan.
    "delay": Term(16),  # each move
    "commitment": Term(90),  # each misfit that is lifted
    "ready_column": Term(260),  # a column is empty as it turns
    "ready_homes": Term(20),  # failing that, the odds that it fits on a pile
    "ready_takers": Term(20),  # and that a top run fits on it
    "ready_suits": Term(36),  # the odds of either in suit
    # Of the whole table, where a plan ends.
    "length": Term(100),  # each move, once more. Unlike `move`, it does not hold the search back
    "deal": Term(380),
    "deal_homes": Term(30),
    "deal_takers": Term(30),
    "spare_column": Term(340, staged=True),  # a column is empty
    "homes": Term(26),  # failing both
    "takers": Term(26),
    "suits": Term(40),
    "single": Term(190, staged=True),  # up to three piles that one move could empty
    "nearest": Term(70),  # the moves to empty the pile that needs fewest
    "in_reach": Term(60),  # each rank that lies under no misfit
    "sighted_pair": Term(70, staged=True),  # each different join in a suit with all of its ranks in sight
    "chance": Term(600),  # each point of the network's chance of a win, which lowers the cost
}
