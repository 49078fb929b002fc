"""Tables on which nothing can be gained. A server asks after every move, so this is small and needs no compiling."""

from game.actions import COLUMNS
from game.cards import RANK_OF, RANKS
from game.table import run_length
from game.view import View

_MOST_POSITIONS = 40


def is_dead_end(view: View) -> bool:
    """Whether a quick search proves that no play turns a card, completes a run or allows a deal."""
    if view.stock:
        return sum([down + len(up) for down, up in view.columns]) < COLUMNS
    if not all(up for _, up in view.columns):
        return False
    positions = [sorted([up for _, up in view.columns])]
    for piles in positions:
        takers: dict[int, list[int]] = {}
        for target, pile in enumerate(piles):
            takers.setdefault(RANK_OF[pile[-1]] - 1, []).append(target)
        for source, pile in enumerate(piles):
            for count in range(1, run_length(pile) + 1):
                for target in takers.get(RANK_OF[pile[-count]], ()):
                    after = piles.copy()
                    after[source], after[target] = pile[:-count], piles[target] + pile[-count:]
                    if not after[source] or run_length(after[target]) == len(RANKS) or len(positions) > _MOST_POSITIONS:
                        return False
                    after.sort()
                    if after not in positions:
                        positions.append(after)
    return True
