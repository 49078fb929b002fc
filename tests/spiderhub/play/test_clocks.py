"""Clocks that are set back, and sites that move to another time zone."""

import time
from datetime import timedelta
from types import SimpleNamespace

from spiderhub.core import clock as clocks
from spiderhub.deals import days, lookup
from spiderhub.play import ending
from spiderhub.play.models import Game
from tests.spiderhub.people import DEAL, RESIGN, act, refusal


def test_a_game_keeps_its_true_time_when_the_clock_steps_back(asha, sit, clock, monkeypatch):
    socket = sit(asha, asha.start())
    socket.act(DEAL, 0)
    # Eighteen seconds pass, during which the system's clock is set back by 120.
    monkeypatch.setattr(clocks, "time", SimpleNamespace(time=time.time, monotonic=lambda: time.monotonic() + 18))
    clock.shift(18 - 120)
    assert socket.act(RESIGN, 1)["elapsed_ms"] >= 18_000
    game = Game.objects.get()
    assert game.ended_at - game.started_at >= timedelta(seconds=18)


def test_a_game_never_ends_before_it_began(asha, clock):
    game = act(asha.start(), DEAL)
    clock.shift(-120)
    act(game, RESIGN)
    assert Game.objects.get().ended_at >= Game.objects.get().started_at


def test_a_closed_daily_stays_closed(asha, bala, clock):
    deal = asha.start()["deal"]["id"]
    clock.move_to("2026-12-26 02:00:30Z")
    ending.expire_next()
    clock.move_to("2026-12-25 23:59Z")
    assert (Game.objects.get().status, bala.start(deal=deal)["ranked"]) == ("expired", False)


def test_a_daily_stored_further_east_lasts_to_the_end_of_its_day(asha, bala, clock, settings):
    [deal] = lookup.dailies(days.today(), [1])
    settings.TIME_ZONE = "America/Los_Angeles"
    clock.move_to("2026-12-26 03:00Z")
    ending.expire_next()
    assert refusal(asha.get(f"/api/deals/{deal.pk}/solution")) == (403, "sealed")
    game = act(bala.start(), DEAL)
    assert (game["deal"]["id"], game["ranked"], Game.objects.get().has_ended) == (deal.pk, True, False)
    clock.move_to("2026-12-26 10:00Z")
    assert asha.fetch(f"/api/deals/{deal.pk}/solution")["frames"]


def test_a_daily_whose_day_comes_back_is_sealed_again_but_not_ranked(asha, clock, settings):
    [deal] = lookup.dailies(days.today(), [1])
    clock.move_to("2026-12-26 03:00Z")
    assert asha.fetch(f"/api/deals/{deal.pk}/solution")["frames"]
    settings.TIME_ZONE = "America/Los_Angeles"
    assert refusal(asha.get(f"/api/deals/{deal.pk}/solution")) == (403, "sealed")
    assert not asha.start()["ranked"]
