"""Who gets the solver when many want a deal, and what they are charged."""

from dataclasses import replace

import pytest

from spiderhub.core import limits, process_pools
from spiderhub.core.askers import SERVER, Asker
from spiderhub.core.fair_queue import FairQueue
from spiderhub.deals import generation, lookup
from spiderhub.deals.models import Deal
from tests.server import eventually
from tests.spiderhub.conftest import proof
from tests.spiderhub.people import Person, refusal

pytestmark = [pytest.mark.real_solver, pytest.mark.django_db(transaction=True)]

SCHOOL = "192.0.2.1"
PREPARING, BUSY = (503, "preparing"), (503, "busy")


class Solver:
    """It has one turn, which is taken until `catch_up`. Nobody waits for it."""

    def __init__(self, monkeypatch):
        self.queue, self.proved = FairQueue(at_once=1, most_waiting=100), []
        monkeypatch.setattr(process_pools, "DEAL_QUEUE", self.queue)
        monkeypatch.setattr(process_pools.REQUESTS, "run", self.run)
        monkeypatch.setattr(lookup, "PATIENCE_SECONDS", 0)

    def run(self, job, secret, name, suits, thorough=False):
        self.proved.append(name)
        return proof(suits)

    def stall(self):
        self.turn = self.queue.turn(SERVER)

    def catch_up(self):
        self.queue.leave(self.turn)
        eventually(lambda: all(outcome.done() for outcome in generation._under_way.values()))


@pytest.fixture
def pupils(clock, monkeypatch):
    """Two players at one address."""
    monkeypatch.setattr(process_pools.REQUESTS, "run", lambda *job: proof(1))
    pupils = [Person(REMOTE_ADDR=SCHOOL) for _ in range(2)]
    for pupil in pupils:
        pupil.start()
    return pupils


@pytest.fixture
def solver(pupils, monkeypatch):
    (solver := Solver(monkeypatch)).stall()
    return solver


def test_a_neighbours_deal_does_not_wait_for_thirty_of_one_players(pupils, solver):
    heavy, neighbour = pupils
    for number in range(30):
        assert refusal(heavy.send("/api/games", suits=1, seed=f"heavy {number}")) == PREPARING
    assert refusal(neighbour.send("/api/games", suits=1, seed="mango")) == PREPARING
    solver.catch_up()
    assert solver.proved.index(Deal.name_for(1, day=None, seed="mango")) <= 1


def test_preparing_means_queued_and_a_full_queue_is_busy_only_to_the_heavy_user(pupils, solver):
    heavy, neighbour = pupils
    solver.queue.most_waiting = 2
    answers = [refusal(heavy.send("/api/games", suits=1, seed=seed)) for seed in "abc"]
    assert answers == [PREPARING, PREPARING, BUSY]
    assert refusal(neighbour.send("/api/games", suits=1, seed="d")) == PREPARING
    solver.catch_up()
    assert sorted(Deal.objects.filter(day=None).values_list("seed", flat=True)) == ["a", "d"]


@pytest.mark.parametrize(
    ("path", "body", "limit"),
    [
        ("/api/games", {"seed": "mango"}, "NEW_SEEDS"),
        ("/api/games", {"daily": "2020-01-01"}, "NEW_SEEDS"),
        ("/api/games", {}, "NEW_DEALS"),
        ("/api/challenges", {}, "NEW_DEALS"),
        ("/api/challenges", {}, "CHALLENGES"),
    ],
)
def test_a_deal_that_is_asked_for_again_is_made_and_charged_once(pupils, solver, monkeypatch, path, body, limit):
    monkeypatch.setattr(limits, limit, twice := replace(getattr(limits, limit), rate="2/hour", reserved=""))
    asha, solver.queue.most_waiting = pupils[0], 0
    assert {refusal(asha.send(path, suits=1, **body)) for _ in range(3)} == {BUSY}
    solver.queue.most_waiting = 100
    assert {refusal(asha.send(path, suits=1, **body)) for _ in range(3)} == {PREPARING}
    solver.catch_up()
    asha.do(path, suits=1, **body)
    assert len(solver.proved) == 1
    twice.spend(who := asha.player.pk if limit == "CHALLENGES" else Asker(SCHOOL))
    with pytest.raises(lookup.Refused, match="too_fast"):
        twice.check(who)


def test_two_who_ask_for_a_match_wait_for_one_deal_and_asking_again_queues_no_more(pupils, solver):
    for _ in range(2):
        assert [refusal(pupil.send("/api/matches", suits=1)) for pupil in pupils] == [PREPARING] * 2
    solver.catch_up()
    assert len({pupil.do("/api/matches", suits=1)["code"] for pupil in pupils}) == len(solver.proved) == 1
