from collections import Counter
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session

from spiderhub.accounts.models import Player
from spiderhub.play.models import Game
from spiderhub.players import pruning
from tests.spiderhub.people import DEAL, RESIGN, UNDO, act

LATER = pruning.GUESTS_KEPT_FOR + timedelta(hours=1)


def prune():
    return sum(pruning.batches(), Counter())


@pytest.mark.parametrize(
    "visit",
    [lambda guest: guest.start(), lambda guest: act(guest.start(), RESIGN), lambda guest: guest.challenge()],
    ids=["looked", "resigned at once", "hosted a challenge that has closed"],
)
def test_a_guest_who_never_played_goes_after_a_month(asha, clock, visit):
    visit(asha)
    clock.shift(pruning.GUESTS_KEPT_FOR - timedelta(hours=1))
    assert prune() == {}
    clock.shift(timedelta(hours=2))
    assert prune() == {"guests": 1}
    assert not Game.objects.exists()
    assert asha.fetch("/api/me")["player"] is None
    assert asha.start()["ranked"]


def test_anyone_with_something_to_lose_stays(person, clock):
    moved, friend, seated, returned, registered, idle = guests = [person() for _ in range(6)]
    games = [guest.start() for guest in guests]
    act(games[0], DEAL, UNDO)
    friend.player.friends.add(moved.player)
    Player.objects.filter(pk=registered.player.pk).update(is_guest=False)
    clock.shift(LATER)
    seated.challenge()
    returned.start()
    assert prune() == {"guests": 1}
    assert [guest for guest in guests if not guest.player] == [idle]


def test_a_guest_who_moves_during_a_pass_stays(asha, bala, clock):
    games = {guest.player.pk: game for guest in (asha, bala) if (game := guest.start(suits=1, seed="old"))}
    clock.shift(LATER)
    steps = pruning.batches()
    assert next(steps) == {"guests": 1}
    act(games[Player.objects.get().pk], DEAL)
    assert sum(steps, Counter()) == {}
    assert Player.objects.count() == 1


def test_each_step_of_the_sweep_is_bounded_and_a_pass_reaches_everything(person, clock, settings, monkeypatch):
    monkeypatch.setattr(pruning, "PLAYERS_AT_ONCE", 2)
    monkeypatch.setattr(pruning, "SESSIONS_AT_ONCE", 2)
    for _ in range(5):
        person().start()
    clock.shift(timedelta(seconds=settings.SESSION_COOKIE_AGE + 60))
    person().start()
    job, left = pruning.Passes(), 12
    while job():
        before, left = left, Player.objects.count() + Session.objects.count()
        assert before - left <= 2
    assert (Player.objects.count(), Session.objects.count()) == (1, 1)
    clock.shift(LATER)
    assert job()
    assert not Player.objects.exists()
