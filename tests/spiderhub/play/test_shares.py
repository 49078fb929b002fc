"""One player, or the guests at one address, load a queue, and the others are still served."""

import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from django.db import connection

from game.review import Review as Found
from spiderhub.core import limits, process_pools
from spiderhub.core.askers import SERVER
from spiderhub.core.fair_queue import FairQueue, Usage
from spiderhub.play import analysis_queue, consumers, logs, replays, reviews
from spiderhub.play.models import Game, Review
from tests.server import PATIENCE, eventually
from tests.spiderhub.people import DEAL, RESIGN, UNDO, Person, act, give_up, refusal

SEED, HINT = {"suits": 1, "seed": "mango"}, {"type": "hint"}
SCHOOL = "192.0.2.200"


@pytest.fixture
def pupil(db, clock):
    return lambda: Person(REMOTE_ADDR=SCHOOL)


@pytest.fixture
def stalled(monkeypatch):
    """Puts a queue of one turn in a queue's place, with that turn taken. `served` lists who has had one since."""
    turns = []

    class Stalled(FairQueue):
        def __init__(self):
            super().__init__(at_once=1, most_waiting=100)
            self.served, self._held = [], self.turn(SERVER)
            turns.append(self)

        def leave(self, turn):
            self.served.append(turn.asker.player)
            super().leave(turn)

        def go_on(self):
            if held := self.__dict__.pop("_held", None):
                super().leave(held)

    def stall(owner, name):
        monkeypatch.setattr(owner, name, queue := Stalled())
        return queue

    yield stall
    for queue in turns:
        queue.go_on()


@pytest.mark.parametrize(("guests", "each"), [(1, 20), (4, 5)])
def test_a_neighbours_hint_waits_for_one_of_each_heavy_users(pupil, sit, stalled, guests, each):
    people = [pupil() for _ in range(guests)]
    heavy = [sit(person, game) for person in people for game in [person.start()] for _ in range(each)]
    last = sit(neighbour := pupil(), neighbour.start())
    queue = stalled(process_pools, "HINT_QUEUE")
    for waiting, socket in enumerate([*heavy, last], 1):
        socket.send(HINT)
        eventually(lambda: queue.waiting == waiting)  # noqa: B023
    queue.go_on()
    assert {socket.reply()["type"] for socket in [*heavy, last]} == {"hints"}
    assert queue.served.index(neighbour.player.pk) <= guests


def test_a_hint_that_is_refused_as_busy_costs_nothing(asha, sit, stalled, monkeypatch):
    monkeypatch.setattr(consumers, "HINTS_PER_SECOND", 0)
    monkeypatch.setattr(consumers, "HINT_BURST", 1)
    socket, queue = sit(asha, asha.start()), stalled(process_pools, "HINT_QUEUE")
    queue.most_waiting = 0
    assert [socket.ask(HINT)["code"] for _ in range(3)] == ["busy"] * 3
    queue.go_on()
    assert [socket.ask(HINT).get("code") for _ in range(2)] == [None, "too_fast"]


@pytest.fixture
def long_game(asha, monkeypatch):
    monkeypatch.setattr(replays, "LONG_GAME", 3)
    game = act(asha.start(**SEED), DEAL, UNDO, DEAL, RESIGN)
    Review.objects.create(game_id=game["id"], last_winnable=0, line=Game.objects.get().deal.line)
    return game["id"]


@pytest.mark.real_solver
def test_a_long_game_comes_from_another_process_just_as_a_short_one_would(transactional_db, asha, long_game):
    paths = [f"/api/games/{long_game}/{part}" for part in ("replay", "record", "review")]
    from_afar = [asha.fetch(path) for path in paths]
    assert process_pools.REQUESTS._executor
    replays.LONG_GAME = 4
    assert [asha.fetch(path) for path in paths] == from_afar


@pytest.mark.parametrize("path", ["replay", "record", "review", "play on", "download"])
def test_long_work_reads_nothing_before_its_turn(transactional_db, asha, long_game, stalled, monkeypatch, path):
    def ask():
        if path == "play on":
            response = asha.send("/api/games", game=long_game, at=3)
        else:
            response = asha.get("/accounts/data/" if path == "download" else f"/api/games/{long_game}/{path}")
        connection.close()
        return response

    read, read_many = threading.Event(), logs.read_many
    monkeypatch.setattr(logs, "read_many", lambda games: read.set() or read_many(games))
    queue = stalled(process_pools, "REPLAY_QUEUE")
    with ThreadPoolExecutor(1) as thread:
        asked = thread.submit(ask)
        try:
            eventually(lambda: queue.waiting or asked.done())
            assert not read.is_set()
        finally:
            queue.go_on()
        assert (asked.result(PATIENCE).status_code, read.is_set()) == (200, True)


def test_a_long_game_opens_in_its_turn_and_a_short_one_at_once(asha, bala, long_game, stalled, connect, sit):
    queue = stalled(process_pools, "REPLAY_QUEUE")
    waiting = connect(asha, f"/ws/games/{long_game}")
    eventually(lambda: queue.waiting == 1)
    assert sit(bala, act(bala.start(**SEED), DEAL)).first["seq"] == 1
    queue.most_waiting = 1
    assert connect(asha, f"/ws/games/{long_game}").close_code() == 4503
    assert waiting.is_silent()
    queue.go_on()
    assert waiting.reply()["seq"] == 4


def test_a_short_replay_passes_the_long_ones_and_a_busy_one_costs_nothing(asha, long_game, stalled, monkeypatch):
    monkeypatch.setattr(limits, "REPLAYS", replace(limits.REPLAYS, rate="1/hour", reserved=""))
    stalled(process_pools, "REPLAY_QUEUE").most_waiting = 0
    assert {refusal(asha.get(f"/api/games/{long_game}/replay")) for _ in range(3)} == {(503, "busy")}
    short = f"/api/games/{give_up(asha.start(**SEED))['id']}/replay"
    assert [asha.get(short).status_code for _ in range(2)] == [200, 429]


@pytest.fixture
def reviewer(monkeypatch):
    """Each review is charged as a second's work, and finds the deal's own win."""
    monkeypatch.setattr(analysis_queue, "usage", usage := Usage(half_life=1000))
    monkeypatch.setattr(usage, "add", lambda asker, seconds: Usage.add(usage, asker, 1))
    monkeypatch.setattr(reviews, "review", lambda deck, actions, line: Found(0, tuple(line), proved_lost=False))


def ended(person):
    """The path of a new game's review."""
    return f"/api/games/{give_up(person.start(**SEED))['id']}/review"


@pytest.mark.parametrize(("guests", "each"), [(1, 54), (6, 9)])
def test_a_neighbour_and_a_stranger_are_reviewed_before_a_backlog(pupil, bala, reviewer, guests, each):
    for heavy in [pupil() for _ in range(guests)]:
        for _ in range(each):
            heavy.fetch(ended(heavy))
    reviews.queue.work_on_next()
    asked = [(person, ended(person)) for person in (pupil(), bala)]
    assert [person.fetch(path)["status"] for person, path in asked] == ["pending"] * 2
    reviews.queue.work_on_next()
    reviews.queue.work_on_next()
    assert [person.fetch(path)["status"] for person, path in asked] == ["ready"] * 2


def test_a_full_queue_of_reviews_is_busy_to_the_heavy_user_at_no_cost(pupil, reviewer, monkeypatch):
    monkeypatch.setattr(analysis_queue, "MAX_QUEUED", 3)
    monkeypatch.setattr(reviews.queue, "limit", replace(limits.REVIEWS, rate="4/hour", reserved=""))
    heavy, neighbour = pupil(), pupil()
    *queued, last = (ended(heavy) for _ in range(3))
    for path in [*queued, last]:
        heavy.fetch(path)
    assert neighbour.fetch(ended(neighbour))["status"] == "pending"
    assert {refusal(heavy.get(last)) for _ in range(5)} == {(503, "busy")}
    reviews.queue.work_on_next()
    assert heavy.fetch(last)["status"] == "pending"
    while reviews.queue.work_on_next():
        pass
    assert refusal(heavy.get(ended(heavy))) == (429, "too_fast")
    assert set(Review.objects.values_list("asked_from", "asked_by")) == {("", "")}


def test_a_class_behind_one_address_is_refused_no_review(pupil, reviewer):
    asked = [(person, ended(person)) for person in [pupil() for _ in range(40)] for _ in range(2)]
    assert {person.fetch(path)["status"] for person, path in asked} == {"pending"}
    while reviews.queue.work_on_next():
        pass
    assert {person.fetch(path)["status"] for person, path in asked} == {"ready"}
