"""When reminders go, and how many."""

from datetime import UTC, datetime, timedelta

import pytest

from spiderhub.reminders import schedule
from spiderhub.reminders.models import Delivery, Reminder
from tests.spiderhub.people import give_up
from tests.spiderhub.reminders.helpers import choose, deliver, release
from tests.spiderhub.rivals.helpers import FAR, SHORT, play
from tests.spiderhub.tournaments import helpers as tournaments


def live_in(time_zone, person, device):
    person.do("/api/me/push", **device.subscription, time_zone=time_zone)


def count_at(device, clock, *moment):
    clock.move_to(datetime(*moment, tzinfo=UTC))
    deliver(clock)
    return len(device.messages)


def start_a_round(asha, bala, clock):
    asha.do(tournaments.path(made := tournaments.hold(bala, name="Host"), "join"))
    tournaments.begin(bala, made, clock)


def test_three_go_in_the_players_own_day_beside_round_starts(phone, asha, bala, clock):
    live_in("America/Los_Angeles", asha, phone)
    clock.move_to(datetime(2026, 12, 25, 23, tzinfo=UTC))
    start_a_round(asha, bala, clock)
    deliver(clock)
    for _ in range(4):
        bala.challenge(friend="Asha")
    deliver(clock)
    start_a_round(asha, bala, clock)
    deliver(clock)
    assert phone.titles == ["Round 1 is starting", *["Bala has challenged you"] * 3, "Round 1 is starting"]
    for hour, count in ((1, 5), (17, 6)):
        clock.move_to(datetime(2026, 12, 26, hour, tzinfo=UTC))
        bala.challenge(friend="Asha")
        deliver(clock)
        assert len(phone.messages) == count


def test_what_happens_at_night_waits_for_the_morning_when_the_clocks_have_changed(phone, asha, bala, clock):
    live_in("Europe/London", asha, phone)
    clock.move_to(datetime(2027, 3, 27, 22, 1, tzinfo=UTC))
    play(asha, SHORT), play(bala, FAR)
    release(clock)
    bala.challenge(friend="Asha")
    start_a_round(asha, bala, clock)
    deliver(clock)
    assert count_at(phone, clock, 2027, 3, 28, 6, 59) == 0
    assert count_at(phone, clock, 2027, 3, 28, 7) == 2
    assert phone.titles == ["Bala has challenged you", "Bala beat you"]


@pytest.mark.parametrize(("moves", "pause", "told"), [(1, 30, True), (1, 61, False), (0, 30, False)])
def test_a_round_starts_at_night_only_for_someone_who_has_just_played_in_its_tournament(
    phone, asha, bala, clock, moves, pause, told
):
    live_in("Europe/London", asha, phone)
    clock.move_to(datetime(2026, 12, 25, 21, 50, tzinfo=UTC))
    asha.do(tournaments.path(made := tournaments.hold(bala, name="Host", minutes=60), "join"))
    code = tournaments.begin(bala, made, clock)
    tournaments.play(asha, code, moves), tournaments.play(bala, code, 15)
    deliver(clock, timedelta(minutes=pause))
    tournaments.begin(bala, made, clock)
    bala.challenge(friend="Asha")
    deliver(clock)
    assert phone.titles == ["Round 2 is starting"] * told
    assert all(int(each.headers["TTL"]) <= 30 * 60 for each in phone.requests)


def test_a_message_is_neither_kept_nor_retried_past_nightfall(phone, service, asha, bala, clock):
    live_in("Asia/Calcutta", asha, phone)
    service.status = 500
    clock.move_to(datetime(2026, 12, 25, 16, 20, tzinfo=UTC))
    bala.challenge(friend="Asha")
    deliver(clock)
    assert 0 < int(phone.requests[0].headers["TTL"]) <= 600
    assert (count_at(phone, clock, 2026, 12, 25, 16, 30), Delivery.objects.count()) == (1, 0)


@pytest.mark.parametrize("time_zone", ["", "Etc/Unknown", "../secret-key", "\0"])
def test_a_browser_with_no_known_time_zone_keeps_the_sites_night(phone, asha, bala, clock, settings, time_zone):
    live_in(time_zone, asha, phone)
    settings.TIME_ZONE = "Pacific/Auckland"
    bala.challenge(friend="Asha")
    deliver(clock)
    assert (len(phone.messages), count_at(phone, clock, 2026, 12, 25, 19)) == (0, 1)


def test_the_daily_comes_only_if_chosen_at_ones_own_hour_in_winter_and_summer_unless_played(phone, asha, clock):
    live_in("Europe/London", asha, phone)
    assert count_at(phone, clock, 2027, 3, 27, 9) == 0
    choose(asha, daily_hour=18)
    assert [count_at(phone, clock, 2027, 3, 27, *time) for time in [(17, 59), (18, 0), (18, 1)]] == [0, 1, 1]
    assert [count_at(phone, clock, 2027, 3, 28, *time) for time in [(16, 59), (17, 0)]] == [1, 2]
    clock.move_to(datetime(2027, 3, 29, 9, tzinfo=UTC))
    give_up(asha.start())
    assert count_at(phone, clock, 2027, 3, 29, 17) == 2
    assert count_at(phone, clock, 2027, 3, 30, 20) == 2, "the server was down at the hour"
    choose(asha)
    assert count_at(phone, clock, 2027, 3, 31, 17) == 2
    assert {(each["title"], each["url"]) for each in phone.messages} == {("Today’s daily is waiting", "/")}


@pytest.mark.parametrize("hour", ["3", "22", "noon"])
def test_the_dailys_hour_cannot_be_at_night(phone, asha, hour):
    assert list(asha.post("/accounts/reminders/", {"daily_hour": hour}).context["form"].errors) == ["daily_hour"]


def test_each_kind_is_turned_off_by_itself(phone, asha, bala, clock):
    choose(asha, results=None, rounds=None)
    play(asha, SHORT), play(bala, FAR)
    start_a_round(asha, bala, clock)
    bala.challenge(friend="Asha")
    deliver(clock)
    assert phone.titles == ["Bala has challenged you"]


def test_nothing_is_stored_for_a_player_who_has_not_asked_and_the_rest_is_forgotten(phone, asha, bala, clock):
    asha.challenge(friend="Bala"), bala.challenge(friend="Asha", hours=1)
    deliver(clock, timedelta(days=1))
    assert (schedule.forget_next(), [each.player for each in Reminder.objects.all()]) == (False, [asha.player])
    clock.shift(timedelta(days=2))
    assert (schedule.forget_next(), Reminder.objects.count()) == (True, 0)
