"""Whether a line is the coach's. This runs in a search process, so it imports no Django."""

from collections.abc import Callable, Sequence

import game as rules
from game.cards import Deck, suit_count
from game.coach import LEVELS
from game.coach.bots import bot_for
from game.coach.planner import best_line
from game.hints import hints
from game.table import Table, advance, lay_out

FEWEST_STRETCHES, MOST_STRETCHES, MISSES_ALLOWED = 16, 24, 1
LONGEST_STRETCH, LONGEST_LINE = 20, 1000

Line = Sequence[rules.Move | rules.Deal]
Advisor = Callable[[rules.View], Line]


def coach_followed(deck: Deck, line: Line) -> str | None:
    """The evidence, if `line` is what the hints or the strongest house bot would have played.

    It tries a sample of the stretches from one new card to the next, and stops as soon as too many differ, so a
    person's game costs a few searches.
    """
    if len(stretches := _stretches(deck, line[:LONGEST_LINE])) < FEWEST_STRETCHES:
        return None
    count = min(len(stretches), MOST_STRETCHES)
    sample = [stretches[index * len(stretches) // count] for index in range(count)]
    positions = bot_for(suit_count(deck), LEVELS[-1]).positions
    advisors: dict[str, Advisor] = {
        "the hints": _hinted,
        "the strongest house bot": lambda view: best_line(view, positions).actions,
    }
    for name, advisor in advisors.items():
        misses = 0
        for table, stretch in sample:
            if (misses := misses + (not _follows(table, stretch, advisor))) > MISSES_ALLOWED:
                break
        else:
            return f"It follows {name} move for move in {count - misses} of {count} stretches between new cards."
    return None


def _stretches(deck: Deck, line: Line) -> list[tuple[Table, Line]]:
    """Each ends with an action that shows a card, and comes with the table that it began on."""
    found: list[tuple[Table, Line]] = []
    table = began_on = lay_out(deck)
    began = 0
    for place, action in enumerate(line, start=1):
        table, effects = advance(table, action)
        if isinstance(action, rules.Deal) or any(effect.turned for effect in effects):
            found.append((began_on, line[began:place][:LONGEST_STRETCH]))
            began_on, began = table, place
    return found


def _follows(table: Table, stretch: Line, advisor: Advisor) -> bool:
    """A follower may keep to a plan, or ask again after any move."""
    plan: Line = ()
    for action in stretch:
        if action not in plan[:1] and action not in (plan := advisor(rules.View.of(table)))[:1]:
            return False
        plan, (table, _) = plan[1:], advance(table, action)
    return True


def _hinted(view: rules.View) -> Line:
    return next((hint.plan.actions for hint in hints(view) if hint.plan), ())
