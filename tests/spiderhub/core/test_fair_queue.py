from types import SimpleNamespace

import pytest

from spiderhub.core import fair_queue
from spiderhub.core.askers import Asker
from spiderhub.core.errors import Refused
from spiderhub.core.fair_queue import FairQueue

HEAVY, NEIGHBOUR, STRANGER = Asker("school", "heavy"), Asker("school", "neighbour"), Asker("home", "stranger")


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    clock = SimpleNamespace(now=0, monotonic=lambda: clock.now)
    monkeypatch.setattr(fair_queue, "time", clock)
    return clock


@pytest.fixture
def queue():
    return FairQueue(at_once=1, most_waiting=100, half_life=1000)


@pytest.fixture
def serve(queue, clock):
    """Queues the askers in order, gives each turn `seconds`, and lists who was served."""

    def run(askers, seconds=1):
        turns, served = [queue.turn(asker) for asker in askers], []
        while turns:
            [turn] = [turn for turn in turns if turn.granted.done()]
            with turn:
                clock.now += seconds
            turns.remove(turn)
            served.append(turn.asker)
        return served

    return run


def guests(count, address="school"):
    return [Asker(address, f"guest {number}") for number in range(count)]


@pytest.mark.parametrize("bystander", [NEIGHBOUR, STRANGER, Asker("school")])
def test_a_bystander_passes_one_players_backlog(serve, bystander):
    assert serve([HEAVY] * 30 + [bystander]).index(bystander) == 1


def test_many_guests_at_one_address_have_one_share_between_them(serve):
    assert serve([*guests(30), STRANGER]).index(STRANGER) == 1


def test_a_neighbour_passes_the_guests_who_have_had_a_turn(serve):
    serve(guests(20))
    assert serve([*guests(20) * 2, NEIGHBOUR]).index(NEIGHBOUR) == 1


def test_a_player_gains_nothing_from_many_addresses(serve):
    roaming = [Asker(f"cafe {number}", "heavy") for number in range(10)]
    assert serve([*roaming, STRANGER]).index(STRANGER) == 1


def test_shares_are_of_time_and_not_of_turns(serve):
    serve([HEAVY], seconds=10)
    assert serve([STRANGER, HEAVY, *[STRANGER] * 15]).index(HEAVY) == 10


def test_light_users_take_turns_and_new_identities_do_not_pass_them(serve):
    serve([NEIGHBOUR], seconds=0.01)
    first, second, third = guests(3)
    askers = [first, NEIGHBOUR, NEIGHBOUR, second, third]
    assert serve(askers, seconds=0.01) == [first, NEIGHBOUR, second, third, NEIGHBOUR]


def test_use_is_forgotten_and_then_takes_no_memory(serve, queue, clock):
    serve([HEAVY, *guests(50)])
    clock.now += 20_000
    assert queue.usage.lightest([HEAVY, STRANGER]) == HEAVY
    assert (queue.usage._by_address, queue.usage._by_player, queue._lines) == ({}, {}, {})


def test_one_player_leaves_a_turn_free_but_visitors_may_be_many_people():
    for asker, running in ((HEAVY, 2), (Asker("school"), 3)):
        queue = FairQueue(at_once=3, most_waiting=10)
        assert sum(queue.turn(asker).granted.done() for _ in range(5)) == running
        assert queue.turn(NEIGHBOUR).granted.done() == (running == 2)


@pytest.mark.parametrize(("crowd", "bystander"), [([HEAVY] * 6, NEIGHBOUR), (guests(6), STRANGER)])
def test_a_full_queue_turns_away_the_greediest(crowd, bystander):
    queue = FairQueue(at_once=1, most_waiting=4)
    turns = [queue.turn(asker) for asker in crowd[:5]]
    with pytest.raises(Refused, match="busy"):
        queue.turn(crowd[5])
    assert not queue.turn(bystander).granted.done()
    [lost] = [turn for turn in turns[1:] if turn.granted.done()]
    with pytest.raises(Refused, match="busy"), lost:
        pass
    assert queue.waiting == 4


def test_submitted_work_waits_its_turn_and_gives_it_up_when_it_fails(queue):
    with queue.turn(HEAVY):
        failing, working = queue.submit(NEIGHBOUR, lambda: 1 / 0), queue.submit(STRANGER, lambda: 7)
        assert not failing.done()
    assert (type(failing.exception()), working.result()) == (ZeroDivisionError, 7)
    assert queue.turn(STRANGER).granted.done()


def test_submitted_work_that_loses_its_place_is_busy():
    queue = FairQueue(at_once=1, most_waiting=2)
    with queue.turn(STRANGER):
        _, last = (queue.submit(HEAVY, lambda: 7) for _ in range(2))
        queue.submit(NEIGHBOUR, lambda: 7)
        assert last.exception().code == "busy"


def test_leaving_twice_frees_one_turn(queue):
    first, second, third = map(queue.turn, guests(3))
    queue.leave(first), queue.leave(first)
    assert (second.granted.done(), third.granted.done()) == (True, False)


def test_the_cost_of_a_turn_does_not_grow_with_the_queue(monkeypatch, clock):
    queue, compared = FairQueue(at_once=1, most_waiting=2000), []
    monkeypatch.setattr(queue.usage, "lightest", lambda askers: compared.append(len(askers)) or askers[0])
    granted = []
    for turn in map(queue.turn, guests(2000)):
        turn.granted.add_done_callback(lambda _, turn=turn: granted.append(turn))
    for turn in granted:
        queue.leave(turn)
    assert (len(granted), max(compared)) == (2000, fair_queue.COMPARED_AT_ONCE)


def test_a_stranger_behind_a_very_long_queue_is_found_within_one_look_through_it(serve, queue):
    queue.most_waiting = 1000
    assert serve([*guests(500), STRANGER]).index(STRANGER) <= 1 + 500 / fair_queue.COMPARED_AT_ONCE
