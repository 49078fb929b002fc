"""What a lesson or a hint says that its steps do, they do."""

from collections import Counter

import pytest

from game import Deal, Game, Move, View
from game.coach import Goal, Missed, autoplay, lessons
from game.coach.plans import Tally
from game.coach.teaching import reason_for
from game.hints import Reason, hints
from tests.game.tables import deck_for, draw, run

pytestmark = pytest.mark.usefixtures("small_searches")


def gains(table, steps):
    """By the real rules. The cards that a deal brings are nobody's gain."""
    end = Game(table).replay([step for step in steps if step != Deal()]).table
    before, after = Tally.of(View.of(table)), Tally.of(View.of(end))
    gained = Tally(*(now - then for now, then in zip(after, before, strict=True)))
    return gained._replace(turning=end.turned - table.turned)


def test_a_lessons_steps_gain_what_its_reason_names():
    met = Counter()
    for number in range(16):
        deck = deck_for(number, 1 + number % 2)
        actions = autoplay(deck, 1)
        for lesson in lessons(deck, actions):
            gained = gains(Game.start(deck).replay(actions[: lesson.seq]).table, lesson.better)
            assert dict(zip(Missed, gained, strict=False)).get(lesson.reason, 1) > 0, (number, lesson)
            met[lesson.reason] += 1
    assert len(met) >= 3


@pytest.mark.parametrize(
    ("table", "played", "better", "reason"),
    [
        (draw(run("K", "2"), "KH AS"), Deal(), Move(1, 0, 1), Missed.RUN),
        # The run could follow, but the steps stop at the card.
        (draw(run("K", "3"), "2D | 2S", "KH AS"), Deal(), Move(1, 0, 1), Missed.TURN),
        (draw("KH 8H", "7S"), Deal(), Move(1, 0, 1), Missed.COLUMN),
        (draw("KH 8S", "KD 7S"), Deal(), Move(1, 0, 1), Missed.SUIT),
        (draw("KH 8H", "KD 7S"), Deal(), Move(1, 0, 1), Missed.ORDER),
        # The player's own move turned the card too.
        (draw("KH 8S", "2D | 7S", "KH 8H"), Move(1, 2, 1), Move(1, 0, 1), Missed.SUIT),
    ],
)
def test_the_reason_is_what_the_steps_gain_and_the_players_action_did_not(table, played, better, reason):
    assert reason_for(View.of(table), played, [better]) is reason


def test_a_hint_and_its_plan_gain_what_they_say():
    met = set()
    for suits in (1, 2):
        game = Game.start(deck_for(1, suits))
        while found := hints(View.of(game.table)):
            plan = found[0].plan
            whole = gains(game.table, plan.actions)
            assert (plan.runs, plan.empty_after - plan.empty_before) == (whole.runs, whole.empty)
            assert {Goal.RUN: whole.runs, Goal.TURN: whole.turning, Goal.DEAL: Deal() in plan.actions}.get(plan.goal, 1)
            for hint in found:
                own = gains(game.table, [hint.action])
                shown = {
                    Reason.COMPLETES_RUN: own.runs,
                    Reason.TURNS_CARD: own.turning,
                    Reason.FREES_COLUMN: own.empty,
                    Reason.FILLS_COLUMN: -own.empty,
                    Reason.LEADS_TO_RUN: whole.runs,
                    Reason.LEADS_TO_TURN: whole.turning,
                }
                assert shown.get(hint.reason, 1) > 0, hint
                met.add(hint.reason)
            game = game.apply(found[0].action)
    assert met >= {Reason.COMPLETES_RUN, Reason.TURNS_CARD, Reason.FREES_COLUMN, Reason.LEADS_TO_TURN}
