from contextlib import suppress
from dataclasses import replace
from datetime import timedelta

import pytest
from django.http import HttpResponse

from game import play
from spiderhub.accounts.models import Player
from spiderhub.core import limits
from spiderhub.core.askers import Asker
from spiderhub.core.errors import Refused
from spiderhub.deals.models import Deal
from spiderhub.play import analysis_queue, consumers
from spiderhub.realtime import sockets
from tests.spiderhub.people import DAILY, DEAL, RESIGN, UNDO, Person, act, give_up, refusal

PING, HINT = {"type": "ping"}, {"type": "hint"}


def use_up(limit, who):
    limits.forget()
    for _ in range(int(limit.rate.split("/")[0])):
        limit.spend(who)


def limit_named(response):
    assert refusal(response) == (429, "too_fast")
    assert int(response["Retry-After"]) > 0
    return response.json()["limit"]


def test_an_address_makes_600_guests_an_hour(db, clock):
    def arrive(address):
        return Person(REMOTE_ADDR=address).send("/api/games", **DAILY)

    for _ in range(599):
        limits.NEW_GUESTS.spend("2001:db8::/64")
    assert arrive("2001:db8::1").status_code == 200
    assert (limit_named(arrive("2001:db8::2")), Player.objects.count()) == ("new_guests", 1)
    assert arrive("2001:db8:1::1").status_code == 200
    clock.shift(timedelta(hours=1))
    assert arrive("2001:db8::2").status_code == 200


def test_an_address_deals_120_new_seeds_an_hour_and_known_ones_freely(asha):
    asha.start()
    for _ in range(119):
        limits.NEW_SEEDS.spend(Asker("192.0.2.1", asha.player.pk))
    asha.start(suits=1, seed="last")
    for body in ({"seed": "one more"}, {"daily": "2020-01-01"}):
        assert limit_named(asha.send("/api/games", suits=1, **body)) == "new_seeds"
    assert Deal.objects.count() == 2
    assert asha.start(suits=1, seed="LAST") != asha.start()


def test_each_costly_request_is_refused_by_name_before_its_work(asha):
    game = give_up(asha.start(suits=1, seed="mango"))
    asker = Asker("192.0.2.1", asha.player.pk)
    requests = {
        limits.GAMES: (asha.player.pk, lambda: asha.send("/api/games", deal=game["deal"]["id"])),
        limits.CHALLENGES: (asha.player.pk, lambda: asha.send("/api/challenges", suits=1)),
        limits.NEW_DEALS: (asker, lambda: asha.send("/api/games", suits=1)),
        limits.REVIEWS: (analysis_queue.disguised(asker), lambda: asha.get(f"/api/games/{game['id']}/review")),
        limits.REPLAYS: (asker, lambda: asha.get(f"/api/games/{game['id']}/replay")),
    }
    for limit, (who, request) in requests.items():
        use_up(limit, who)
        assert limit_named(request()) == limit.name
    assert (Deal.objects.count(), asha.player.games.count()) == (1, 1)


def test_counts_take_bounded_memory_and_a_flood_of_keys_wipes_none_that_matter(monkeypatch):
    monkeypatch.setattr(limits, "MAX_LOCAL_KEYS", 20)
    use_up(limits.LOGINS_BY_NAME, "asha")
    once = replace(limits.RESETS, rate="1/hour")
    once.spend("bala")
    for name in range(100):
        limits.LOGINS_BY_NAME.spend(name)
    assert len(limits._local["logins_by_name"].windows) <= 20
    for limit, who in ((limits.LOGINS_BY_NAME, "asha"), (once, "bala")):
        with pytest.raises(Refused, match="too_fast"):
            limit.spend(who)


def allowed(limit, who, tries):
    uses = 0
    for _ in range(tries):
        with suppress(Refused):
            limit.spend(who)
            uses += 1
    return uses


def test_a_player_who_uses_up_an_address_leaves_each_neighbour_their_reserve():
    askers = [Asker("school", "heavy"), Asker("school", "neighbour"), Asker("school"), Asker("home")]
    assert [allowed(limits.REVIEWS, asker, 100) for asker in askers] == [60, 20, 0, 60]


@pytest.mark.parametrize(("code", "left"), [("busy", 3), ("preparing", 3), ("too_fast", 3), ("sealed", 0)])
def test_a_request_that_is_told_to_come_again_costs_nothing(code, left):
    limit = replace(limits.GAMES, rate="3/hour")

    def view(request):
        limit.spend("asha")
        return HttpResponse(status=Refused(code).status)

    for _ in range(3):
        limits.refund_middleware(view)(None)
    assert allowed(limit, "asha", 5) == left


def test_a_bucket_allows_its_burst_and_then_its_rate(monkeypatch):
    monkeypatch.setattr(limits.time, "monotonic", lambda: now)
    now = 0
    bucket = limits.Bucket(sockets.COMMANDS_PER_SECOND, sockets.COMMAND_BURST)
    assert sum(bucket.take() for _ in range(300)) == 200
    now = 1
    assert sum(bucket.take() for _ in range(300)) == 50


def test_commands_and_hints_past_their_rate_are_refused_on_an_open_socket(asha, sit, monkeypatch):
    for module, name, value in [
        (sockets, "COMMANDS_PER_SECOND", 0),
        (sockets, "COMMAND_BURST", 3),
        (consumers, "HINTS_PER_SECOND", 0),
        (consumers, "HINT_BURST", 1),
    ]:
        monkeypatch.setattr(module, name, value)
    socket = sit(asha, asha.start())
    codes = [socket.ask(command).get("code") for command in (HINT, HINT, PING, PING, PING)]
    assert codes == [None, "too_fast", None, "too_fast", "too_fast"]


def test_a_player_has_a_bounded_number_of_sockets(asha, sit, monkeypatch):
    monkeypatch.setattr(consumers, "SOCKETS_PER_PLAYER", 2)
    game = asha.start()
    first, _, third = sit(asha, game), sit(asha, game), sit(asha, game)
    assert (third.first["code"], third.close_code()) == ("too_many_sockets", 4429)
    first.close()
    assert sit(asha, game).first["type"] == "state"


def test_a_game_at_its_last_action_can_still_be_resigned(asha, sit, monkeypatch):
    monkeypatch.setattr(play, "MAX_ACTIONS", 2)
    socket = sit(asha, act(asha.start(), DEAL, UNDO))
    assert (socket.act(DEAL, 2)["code"], socket.act(RESIGN, 2)["status"]) == ("too_many_actions", "resigned")


def test_the_switch_lifts_every_rate(settings):
    settings.RATE_LIMITS = False
    limit, bucket = replace(limits.GAMES, rate="1/hour"), limits.Bucket(0, 1)
    assert [(limit.spend("anyone"), bucket.take()) for _ in range(3)] == [(None, True)] * 3


def test_what_is_counted_cannot_be_worked_out_without_the_secret_key(settings):
    for key in ("one site's key", "one site's key", "another site's key"):
        settings.SECRET_KEY = key
        limits.LOGINS.count("192.0.2.7")
    assert [window.uses for window in limits._local["logins"].windows.values()] == [2, 1]
