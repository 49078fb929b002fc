"""The moments of a game at which a clearly better plan was in sight."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from game.actions import Action, Deal, Move, action_to_json
from game.cards import Card
from game.coach.course import choose
from game.coach.planner import best_line, cost_of_a_move
from game.coach.plans import Plan, Tally, is_final
from game.review import surviving_path
from game.view import View

MOST_LESSONS = 3
CLEAR_LOSS = 2000
"""A cost: about that of two points in the chance of a win or, once the game is settled, of two joins in suit."""

# Budgets of positions.
_GLANCE, _HARD_LOOK = 4000, 96_000
_HARD_LOOKS = 10


class Missed(StrEnum):
    """What a lesson's steps gain. The first four follow the fields of `Tally`."""

    RUN = "missed_run"
    TURN = "missed_turn"
    COLUMN = "missed_column"
    SUIT = "missed_suit"
    ORDER = "missed_order"


@dataclass(frozen=True)
class Lesson:
    """After the first `seq` actions came `played`. `better` ends no later than its first action that shows a card."""

    seq: int
    played: Move | Deal
    better: tuple[Move | Deal, ...]
    reason: Missed

    def to_json(self) -> dict[str, object]:
        better = [action_to_json(action) for action in self.better]
        return {"seq": self.seq, "played": action_to_json(self.played), "better": better, "reason": self.reason}


class _Moment(NamedTuple):
    seq: int
    view: View
    played: Move | Deal


def lessons(deck: Sequence[Card], actions: Sequence[Action], since: int = 0) -> list[Lesson]:
    """The worst mistakes of a game, up to three and in order, judged by views alone. Raises `Illegal`.

    The first `since` actions are not judged.
    """
    glanced = [(_compare(moment, _GLANCE), moment) for moment in _moments(deck, actions) if moment.seq >= since]
    suspects = sorted([(-found[0], moment) for found, moment in glanced if found])[:_HARD_LOOKS]
    mistakes = []
    for _, moment in suspects:
        found = _compare(moment, _HARD_LOOK)
        if found and moment.played not in choose(moment.view)[:1]:
            mistakes.append(found)
    worst = sorted(mistakes, key=lambda found: -found[0])[:MOST_LESSONS]
    return sorted([lesson for _, lesson in worst], key=lambda lesson: lesson.seq)


def _moments(deck: Sequence[Card], actions: Sequence[Action]) -> Iterator[_Moment]:
    """The actions that still stand, and that no move could take back. The longest game has about a hundred."""
    for game in surviving_path(deck, actions)[:-1]:
        view, played = View.of(game.table), actions[game.seq]
        if isinstance(played, Deal) or (isinstance(played, Move) and is_final(view, played)):
            yield _Moment(game.seq, view, played)


def _compare(moment: _Moment, positions: int) -> tuple[int, Lesson] | None:
    """What the action lost, if that is clear, even with the best play after it."""
    seq, view, played = moment
    best = best_line(view, positions)
    if best.stuck or best.actions[0] == played:
        return None
    if isinstance(played, Deal):
        cost = best_line(view, 1).cost
    else:
        cost = cost_of_a_move(view) + best_line(view.after(played), positions).cost
    # While the game is in the balance, the network's opinion swells every cost, and its errors too.
    swelling = 100 + best.chance * (100 - best.chance) * 2 // 25
    if (loss := 100 * (cost - best.cost) // swelling) < CLEAR_LOSS:
        return None
    better = Plan.of(view, best.actions).actions
    return loss, Lesson(seq, played, better, reason_for(view, played, better))


def reason_for(view: View, played: Action, better: Sequence[Action]) -> Missed:
    """The first thing that the steps of `better` gain, and gain more of than `played` did. Later moves do not count."""
    counts = zip(_tally(view, better), _tally(view, [played]), Tally.of(view), Missed, strict=False)
    return next((reason for could, did, had, reason in counts if could > max(did, had)), Missed.ORDER)


def _tally(view: View, line: Sequence[Action]) -> Tally:
    for action in line:
        if isinstance(action, Move):
            view = view.after(action)
    return Tally.of(view)
