import asyncio
import queue
import threading
from datetime import datetime, timedelta
from types import SimpleNamespace

import pytest

from spiderhub.challenges import seats
from spiderhub.challenges.models import Challenge
from tests.server import PATIENCE
from tests.spiderhub.challenges.test_challenges import path
from tests.spiderhub.people import DEAL, UNDO, act, give_up, refusal, win


@pytest.fixture
def race(asha, bala):
    race = asha.challenge(race=True)
    return bala.do(path(race, "join"))


def test_nobody_plays_before_the_host_gives_the_signal(asha, bala, race):
    assert [(seat["host"], seat["present"]) for seat in race["waiting"]] == [(True, True), (False, True)]
    assert refusal(asha.send("/api/games", challenge=race["code"])) == (409, "not_started")
    assert refusal(asha.send("/api/games", deal=race["deal"]["id"])) == (403, "sealed")
    assert refusal(bala.send(path(race, "start"))) == (403, "not_host")


def test_no_card_is_sent_during_the_countdown(asha, connect, race, monkeypatch, clock):
    waits, signal = queue.Queue(), threading.Event()

    async def until_the_signal(seconds):
        waits.put(seconds)
        await asyncio.to_thread(signal.wait, PATIENCE)

    monkeypatch.setattr(seats, "COUNTDOWN", timedelta(hours=10))
    monkeypatch.setattr("spiderhub.play.consumers.asyncio", SimpleNamespace(sleep=until_the_signal))
    asha.do(path(race, "start"))
    socket = connect(asha, asha.start(challenge=race["code"])["socket"])
    assert round(waits.get(timeout=PATIENCE) / 3600) == 10
    assert socket.is_silent()
    clock.shift(seats.COUNTDOWN)
    signal.set()
    assert socket.reply()["stock"] == 50


def test_no_replay_is_sent_during_the_countdown(asha, race, monkeypatch):
    monkeypatch.setattr(seats, "COUNTDOWN", timedelta(minutes=10))
    asha.do(path(race, "start"))
    game = asha.start(challenge=race["code"])
    assert refusal(asha.get(f"/api/games/{game['id']}/replay")) == (409, "not_started")
    assert asha.fetch(f"/api/games/{game['id']}")["starts_in_ms"] > 0


def test_the_signal_gives_up_the_free_seats_and_a_second_changes_nothing(asha, person, race):
    started = asha.do(path(race, "start"))
    assert (started["seats"], len(started["entries"])) == (2, 2)
    assert asha.do(path(race, "start"))["closes_at"] == started["closes_at"]
    assert datetime.fromisoformat(started["closes_at"]) - Challenge.objects.get().starts_at == timedelta(hours=1)
    assert refusal(person().send(path(race, "join"))) == (409, "challenge_full")


def test_winners_are_ordered_by_time_from_the_signal_and_a_dropout_holds_up_no_podium(asha, bala, person, race, clock):
    gone = person()
    gone.do(path(race, "join"))
    asha.do(path(race, "start"))
    clock.shift(timedelta(minutes=10))
    win(act(bala.start(challenge=race["code"]), DEAL, UNDO))
    clock.shift(timedelta(minutes=10))
    win(asha.start(challenge=race["code"]))
    podium = bala.fetch(path(race))
    assert [(entry["you"], entry["status"]) for entry in podium["entries"]] == [
        (True, "won"),
        (False, "won"),
        (False, "playing"),
    ]
    assert (podium["open"], round(podium["entries"][0]["elapsed_ms"] / 600_000)) == (True, 1)
    clock.shift(timedelta(minutes=41))
    assert gone.fetch(path(race))["entries"][2]["status"] == "expired"


def test_a_race_closes_when_all_have_finished(asha, bala, race, clock):
    asha.do(path(race, "start"))
    clock.shift(seats.COUNTDOWN)
    for racer in (asha, bala):
        give_up(racer.start(challenge=race["code"]))
    assert not asha.fetch(path(race))["open"]
    assert asha.do(path(race, "rematch"))["race"]


def test_once_the_host_has_gone_anyone_seated_may_start(asha, bala, person, connect, race, clock):
    clock.shift(seats.HOST_GONE_AFTER)
    lobby = connect(bala, race["socket"]).reply()
    assert (lobby["can_start"], [seat["present"] for seat in lobby["waiting"]]) == (True, [False, True])
    stranger = person()
    stranger.start()
    assert refusal(stranger.send(path(race, "start"))) == (403, "not_host")
    assert len(bala.do(path(race, "start"))["entries"]) == 2


def test_a_host_who_is_still_in_the_lobby_keeps_the_signal(asha, bala, connect, race, clock, monkeypatch):
    monkeypatch.setattr("spiderhub.challenges.consumers.PRESENCE_SECONDS", 0)
    lobby = connect(asha, race["socket"])
    lobby.reply()
    clock.shift(seats.HOST_GONE_AFTER)
    for _ in range(2):
        lobby.send({"type": "ping"})
        lobby.until(lambda message: message["type"] == "pong")
    assert refusal(bala.send(path(race, "start"))) == (403, "not_host")


def test_an_ordinary_challenge_has_no_lobby(asha):
    challenge = asha.challenge()
    assert {refusal(asha.send(path(challenge, verb))) for verb in ("join", "start")} == {(409, "not_a_race")}
