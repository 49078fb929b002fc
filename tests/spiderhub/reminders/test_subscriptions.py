"""Which endpoints are taken, and whom a browser's reminders belong to."""

from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session

from spiderhub.accounts.models import Player, SignInLink
from spiderhub.players import pruning
from spiderhub.reminders import schedule, subscriptions
from spiderhub.reminders.models import Delivery, Preferences, Reminder, Subscription
from spiderhub.reminders.push_services import service_of
from tests.push_service import Device, PushService, encoded
from tests.spiderhub.accounts.helpers import ban, change_password, guest, log_in, register, registered
from tests.spiderhub.people import refusal
from tests.spiderhub.reminders.helpers import choose, deliver, release
from tests.spiderhub.rivals.helpers import befriend


def is_reached(device, bala, clock, name="Asha"):
    before = len(device.messages)
    bala.challenge(friend=name)
    deliver(clock)
    return len(device.messages) > before


@pytest.mark.parametrize(
    ("endpoint", "name"),
    [
        ("https://fcm.googleapis.com/fcm/send/a:b", "Google"),
        ("https://updates.push.services.mozilla.com/wpush/v2/a", "Mozilla"),
        ("https://web.push.apple.com/a", "Apple"),
        ("https://wns2-par02p.notify.windows.com/w/?token=a%2fb", "Microsoft"),
        ("http://fcm.googleapis.com/a", None),
        ("https://fcm.googleapis.com:8443/a", None),
        ("https://fcm.googleapis.com.example.org/a", None),
        ("https://fcm.googleapis.com@example.org/a", None),
        ("https://example.org\\.push.apple.com/a", None),
        ("https://example.org#.push.apple.com/a", None),
        ("https://example.org/https://fcm.googleapis.com/", None),
        ("https://notpush.apple.com/a", None),
        ("https://fcm.googleapis.com/a\r\nHost: example.org", None),
        ("https://fcm.googleapis.com/" + "a" * 2000, None),
        ("https://push.example.org/a", "https://push.example.org"),
        ("https://push.example.org:8443/a", None),
        ("", None),
    ],
    ids=lambda value: ascii(value)[:60],
)
def test_only_known_and_listed_services_are_allowed(settings, endpoint, name):
    settings.PUSH_ORIGINS = ["https://push.example.org"]
    assert service_of(endpoint) == name


def test_an_endpoint_that_is_not_allowed_is_refused_with_no_connection(service, asha):
    with PushService() as unlisted:
        assert refusal(guest(asha).send("/api/me/push", **Device(unlisted).subscription)) == (400, "bad_request")
        assert (unlisted.connections, Subscription.objects.count()) == (0, 0)


def test_keys_that_nothing_could_be_encrypted_for_are_refused(service, asha):
    good = Device(service).subscription
    guest(asha)
    for wrong in ({"p256dh": encoded(b"\4" * 65)}, {"p256dh": ""}, {"auth": "short"}, {"auth": "क" * 22}):
        assert refusal(asha.send("/api/me/push", **good | {"keys": good["keys"] | wrong})) == (400, "bad_request")


def test_a_players_oldest_subscription_makes_room(phone, service, asha, bala, clock):
    for _ in range(subscriptions.MOST):
        asha.do("/api/me/push", **Device(service).subscription)
    assert not is_reached(phone, bala, clock)
    assert len(service.requests) == subscriptions.MOST


def test_reminders_go_on_after_registering_and_a_new_password_but_not_on_the_other_devices(
    phone, service, asha, bala, person, clock
):
    assert register(asha).status_code == 302
    log_in(other := person())
    other.do("/api/me/push", **(laptop := Device(service)).subscription)
    assert (is_reached(phone, bala, clock), len(laptop.messages)) == (True, 1)
    change_password(asha)
    assert (is_reached(phone, bala, clock), len(laptop.messages)) == (True, 1)


@pytest.mark.parametrize("address", ["/accounts/logout/", "/accounts/reminders/off/"])
def test_one_device_stops_with_what_was_on_its_way(phone, service, asha, bala, person, clock, address):
    registered(asha)
    log_in(other := person())
    other.do("/api/me/push", **(laptop := Device(service)).subscription)
    bala.challenge(friend="Asha")
    release(clock)
    asha.post(address)
    deliver(clock)
    assert (len(phone.messages), len(laptop.messages), Subscription.objects.count()) == (0, 1, 1)


def test_a_second_person_on_a_browser_gets_nothing_until_they_ask_and_then_only_their_own(
    phone, asha, bala, person, clock
):
    registered(asha)
    befriend(registered(person(), "Chitra"), bala)
    log_in(asha, "Chitra")
    assert not is_reached(phone, bala, clock)
    assert not is_reached(phone, bala, clock, "Chitra")
    assert "data-subscribed" not in asha.get("/friends/").text
    asha.do("/api/me/push", **phone.subscription)
    assert (is_reached(phone, bala, clock), is_reached(phone, bala, clock, "Chitra")) == (False, True)
    assert "data-subscribed" in asha.get("/friends/").text


def test_an_endpoint_that_changes_hands_takes_no_message_with_it(phone, asha, bala, person, clock):
    bala.challenge(friend="Asha")
    release(clock)
    guest(person()).do("/api/me/push", **phone.subscription)
    deliver(clock)
    assert phone.messages == []


@pytest.mark.parametrize("has_chosen", [False, True])
def test_a_merge_keeps_the_browser_the_days_count_and_the_choices(phone, asha, bala, person, clock, has_chosen):
    account = registered(person(), "Chitra")
    choose(asha, daily_hour=9)
    if has_chosen:
        choose(account, daily_hour=10)
    assert [is_reached(phone, bala, clock) for _ in range(2)] == [True, True]
    log_in(asha, "Chitra")
    assert [is_reached(phone, bala, clock, "Chitra") for _ in range(2)] == [True, False]
    assert list(Preferences.objects.values_list("player", "daily_hour")) == [(account.player.pk, 9 + has_chosen)]


def test_sending_does_not_use_up_a_sign_in_link_whose_reply_may_be_lost(phone, asha, bala, person, clock):
    link = guest(person(), "Chitra").do("/api/me/link")["url"]
    assert (asha.get(link).status_code, asha.post(link).status_code) == (200, 302)
    assert is_reached(phone, bala, clock, "Chitra")
    assert SignInLink.objects.exists()


def test_a_banned_player_is_told_nothing(phone, asha, bala, clock):
    choose(asha, daily_hour=13)
    ban(asha.player)
    deliver(clock, timedelta(hours=1))
    assert (phone.messages, Reminder.objects.count()) == ([], 1)


def test_deleting_and_pruning_leave_nothing(phone, service, asha, bala, person, clock):
    bala.challenge(friend="Asha")
    release(clock)
    asha.post("/accounts/delete/", {"confirm": "on"})
    guest(person(), "Idle").do("/api/me/push", **Device(service).subscription)
    clock.shift(timedelta(days=31))
    list(pruning.batches())
    assert not Player.objects.filter(username__in=["Asha", "Idle"]).exists()
    assert [model.objects.count() for model in (Subscription, Preferences, Reminder, Delivery)] == [0] * 4


def test_a_subscription_goes_once_its_session_has(phone):
    assert not schedule.forget_next()
    Session.objects.all().delete()
    assert (schedule.forget_next(), Subscription.objects.count()) == (True, 0)


def test_the_download_names_the_service_and_holds_no_credential(phone, service, asha, bala, clock):
    assert is_reached(phone, bala, clock)
    download = asha.get("/accounts/data/")
    assert [each["service"] for each in download.json()["push_subscriptions"]] == [service.origin]
    assert [each["kind"] for each in download.json()["reminders"]] == ["challenge"]
    for secret in (phone.path, *phone.subscription["keys"].values(), asha.session.session_key):
        assert secret not in download.text
