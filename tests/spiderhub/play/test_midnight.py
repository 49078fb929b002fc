import json
from datetime import datetime, timedelta

import pytest

from game.records import verify
from spiderhub.deals.models import Deal
from spiderhub.leaderboards.streaks import streak
from spiderhub.play.models import Game
from tests.spiderhub.people import DEAL, UNDO, act, give_up, refusal, winning_line


def test_a_ranked_daily_goes_on_past_midnight_and_expires_at_the_close(asha, sit, clock):
    game = asha.start()
    socket = sit(asha, game)
    clock.move_to("2026-12-26 01:50Z")
    assert asha.start(suits=1, daily="2026-12-25") == game
    assert 0 < socket.act(DEAL, 0)["expires_in_ms"] <= 600_000
    clock.move_to("2026-12-26 02:00Z")
    refused = socket.act(DEAL, 1)
    assert (refused["code"], refused["state"]["status"], refused["state"]["seq"]) == ("game_over", "expired", 1)
    assert sit(asha, game).first["status"] == "expired"


def test_expiry_holds_though_nothing_ran_at_the_close(asha, bala, clock):
    game = asha.start()
    line = winning_line(game)
    act(game, *line[:20])
    bala.start()
    assert asha.board(game)["total"] == 0
    clock.shift(timedelta(days=30))

    record = bala.fetch(f"/api/games/{game['id']}/record")
    assert (verify(json.dumps(record)).status, record["actions"]) == ("expired", line[:20])
    board = asha.board(game)
    assert (board["total"], board["you"]["status"]) == (1, "expired")
    assert Game.objects.get(pk=game["id"]).ended_at == datetime.fromisoformat("2026-12-26 02:00Z")
    carried_on = act(asha.start(game=game["id"], at=20), UNDO, *line[19:])
    assert (carried_on["ranked"], asha.board(game)) == (False, board)


@pytest.mark.parametrize(
    ("zone", "day", "begins", "hours"),
    [
        ("Asia/Kolkata", "2026-12-25", "2026-12-24 18:30Z", 24),
        ("Europe/Rome", "2026-03-29", "2026-03-28 23:00Z", 23),
        ("Europe/Rome", "2026-10-25", "2026-10-24 22:00Z", 25),
        ("America/Santiago", "2026-09-05", "2026-09-05 04:00Z", 24),  # The midnight that ends it does not exist.
        ("America/Havana", "2026-11-01", "2026-11-01 04:00Z", 25),  # The midnight that begins it comes twice.
    ],
)
def test_a_day_of_any_length_has_one_daily_a_true_countdown_and_a_streak(
    asha, clock, settings, zone, day, begins, hours
):
    settings.TIME_ZONE = zone
    first = datetime.fromisoformat(begins)
    end = first + timedelta(hours=hours)
    clock.move_to(first - timedelta(minutes=5))
    assert refusal(asha.get(f"/api/dailies/{day}")) == (404, "not_found")
    give_up(asha.start())
    deals = set()
    for moment in (first, first + timedelta(hours=12), end - timedelta(minutes=5)):
        clock.move_to(moment)
        me = asha.fetch("/api/me")
        assert (me["today"], datetime.fromisoformat(me["next_daily_at"])) == (day, end)
        deals.add(give_up(asha.start())["deal"]["id"])
    assert Deal.objects.get(pk__in=deals).closes_at == end + timedelta(hours=2)
    clock.move_to(end)
    give_up(asha.start())
    assert streak(asha.player) == (3, 3, True)
