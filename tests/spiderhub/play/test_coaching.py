"""The coach on the site: hints with their plans, lessons and grades."""

from concurrent.futures import Future
from importlib import import_module

import pytest
from django.apps import apps

from game import Game as Rules
from game import Move, View, action_from_json, action_to_json, coach
from game.hints import hints
from spiderhub.deals import grading
from spiderhub.deals.models import Deal
from spiderhub.play import coach_loading, lessons, packing
from spiderhub.play.models import Lessons
from tests.spiderhub.people import DEAL, RESIGN, act, give_up, refusal

HINT = {"type": "hint"}


def deck_of(game):
    return Deal.objects.get(pk=game["deal"]["id"]).cards


def test_a_hint_says_what_its_plan_is_for_and_gives_its_steps(asha, sit):
    game = asha.start()
    reply, plan = sit(asha, game).ask(HINT), hints(View.of(Rules.start(deck_of(game)).table))[0].plan
    assert reply["actions"][0] == action_to_json(plan.actions[0])
    assert (reply["plan"]["steps"], reply["plan"]["goal"]) == (len(plan.actions), plan.goal)
    assert reply["plan"]["actions"] == [action_to_json(action) for action in plan.actions]


def test_a_hint_waits_for_the_coach_to_compile_but_no_move_does(asha, sit, monkeypatch):
    compiling = Future()
    monkeypatch.setattr(coach_loading, "_loading", lambda: ([compiling], float("-inf")))
    socket = sit(asha, asha.start())
    socket.send(HINT)
    socket.send({"type": "deal", "seq": 0})
    assert socket.reply()["code"] == "preparing"
    assert (socket.reply()["seq"], socket.ask({"type": "ping"})["type"]) == (1, "pong")
    socket.send(HINT)
    compiling.set_result(None)
    assert socket.reply()["count"] == 1
    assert socket.act(["undo"], 1)["seq"] == 2


@pytest.fixture
def hasty(asha):
    """A sealed daily in which every card was dealt and none moved."""
    return act(asha.start(), *[DEAL] * 5, RESIGN)


def test_lessons_are_queued_once_and_are_legal_while_the_deal_is_sealed(asha, hasty):
    path = f"/api/games/{hasty['id']}/lessons"
    assert asha.fetch(path) == asha.fetch(path) == {"status": "pending", "lessons": []}
    assert [lessons.queue.work_on_next(), lessons.queue.work_on_next()] == [True, False]
    found = asha.fetch(path)
    assert found["status"] == "ready"
    assert 1 <= len(found["lessons"]) <= 3
    for lesson in found["lessons"]:
        *quiet, last = map(action_from_json, lesson["better"])
        before = Rules.start(deck_of(hasty)).replay(map(action_from_json, [DEAL] * lesson["seq"]))
        assert lesson["played"] == DEAL
        assert all(isinstance(action, Move) for action in quiet)
        assert before.replay(quiet).table.turned == before.table.turned
        assert before.replay([*quiet, last]).seq > lesson["seq"]
    assert asha.start(game=hasty["id"], at=found["lessons"][-1]["seq"])["ranked"] is False


@pytest.mark.parametrize("packed", [False, True], ids=["rows", "packed"])
def test_a_stored_lesson_that_claims_too_much_is_corrected_by_the_migration(asha, hasty, packed):
    asha.fetch(path := f"/api/games/{hasty['id']}/lessons")
    lessons.queue.work_on_next()
    found = asha.fetch(path)["lessons"]
    assert "missed_run" not in [lesson["reason"] for lesson in found]
    if packed:
        assert packing.pack_next()
    Lessons.objects.update(found=[lesson | {"reason": "missed_run"} for lesson in found])
    import_module("spiderhub.play.migrations.0010_lesson_reasons").correct_reasons(apps, None)
    assert asha.fetch(path)["lessons"] == found != []


def test_a_lesson_is_played_on_from_any_of_its_steps_by_its_own_player(asha, bala, hasty, sit):
    early = asha.send("/api/games", game=hasty["id"], at=1, lesson=0)
    asha.fetch(path := f"/api/games/{hasty['id']}/lessons")
    lessons.queue.work_on_next()
    lesson = max(asha.fetch(path)["lessons"], key=lambda each: len(each["better"]))
    line, body = [DEAL] * lesson["seq"] + lesson["better"], {"game": hasty["id"], "lesson": lesson["seq"]}
    for at in range(lesson["seq"], len(line) + 1):
        state = sit(asha, asha.start(**body, at=at)).first
        shown = Rules.start(deck_of(hasty)).replay(map(action_from_json, line[:at]))
        assert (View.from_json(state), state["ranked"]) == (View.of(shown.table), False)

    beyond = asha.send("/api/games", **body, at=len(line) + 1)
    unknown = asha.send("/api/games", game=hasty["id"], at=1, lesson=9)
    assert [refusal(response) for response in (early, beyond, unknown)] == [(400, "bad_position")] * 3
    give_up(bala.start())
    assert bala.send("/api/games", **body, at=1).status_code == 403


def test_lessons_are_for_the_player_alone_once_the_game_has_ended(asha, bala):
    game = act(asha.start(suits=1, seed="mango"), DEAL)
    path = f"/api/games/{game['id']}/lessons"
    assert refusal(asha.get(path)) == (409, "not_ended")
    act(game, RESIGN)
    assert refusal(bala.get(path)) == (403, "forbidden")
    give_up(bala.start(suits=1, seed="mango"))
    assert refusal(bala.get(path)) == (403, "forbidden")
    assert 'id="lessons"' not in bala.get(f"{game['url']}review/").text
    assert not Lessons.objects.exists()


def test_a_sealed_games_review_has_lessons_and_nothing_of_the_solvers(asha, bala, hasty):
    page = asha.get(f"{hasty['url']}review/").text
    assert ('id="lessons"' in page, 'id="hindsight"' in page, "/record" in page) == (True, False, False)
    assert bala.get(f"{hasty['url']}review/").status_code == 403


def test_a_game_that_was_played_on_is_not_blamed_for_the_moves_that_it_took_over(asha, hasty):
    game = act(asha.start(game=hasty["id"], at=5), RESIGN)
    asha.fetch(path := f"/api/games/{game['id']}/lessons")
    lessons.queue.work_on_next()
    assert asha.fetch(path) == {"status": "ready", "lessons": []}


def test_dailies_and_casual_deals_are_graded_and_no_others(asha):
    daily, seeded = asha.start(), asha.start(suits=1, seed="mango")
    [casual] = asha.fetch("/api/casual/deals?suits=1")["deals"]
    assert daily["deal"]["grade"] is casual["grade"] is None
    assert [grading.grade_next() for _ in range(3)] == [True, True, False]
    assert asha.start()["deal"]["grade"] == coach.grade(deck_of(daily))
    assert asha.fetch("/api/casual/deals?suits=1")["deals"][0]["grade"] == coach.grade(casual["deck"])
    assert asha.start(deal=seeded["deal"]["id"])["deal"]["grade"] is None


def test_casual_deals_of_a_grade_are_made_until_there_are_enough_or_the_pool_is_full(asha, monkeypatch):
    grades = iter([coach.Grade.EASY, coach.Grade.HARD, coach.Grade.EASY, coach.Grade.HARD])
    monkeypatch.setattr(coach, "grade", lambda deck: next(grades))
    monkeypatch.setattr("spiderhub.casual.pool.SIZE", 4)

    def asked(query):
        return [deal["grade"] for deal in asha.fetch(f"/api/casual/deals?suits=1&{query}")["deals"]]

    assert (asked("grade=hard"), Deal.objects.count()) == (["hard"], 2)
    assert (asked("grade=easy&count=3"), Deal.objects.count()) == (["easy", "easy"], 4)
    assert refusal(asha.get("/api/casual/deals?suits=1&grade=tough"))[0] == 400
