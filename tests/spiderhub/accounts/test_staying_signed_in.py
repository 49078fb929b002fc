"""A player who keeps coming is kept, whatever their tabs and keyboards do."""

from datetime import timedelta

import pytest
from django.contrib.auth.hashers import make_password
from django.contrib.sessions.models import Session

from spiderhub.accounts.middleware import SIGN_IN_COOKIE
from spiderhub.accounts.models import Player
from spiderhub.players import pruning
from tests.spiderhub.accounts.helpers import errors, guest, log_in, name_of, queries, registered
from tests.spiderhub.people import give_up
from tests.spiderhub.threads import tabs
from tests.spiderhub.tournaments.helpers import hold

WHOLE, IN_PARTS = "म\u0915\u095cी का जाला", "म\u0915\u0921\u093cी का जाला"


@pytest.mark.parametrize("is_guest", [True, False], ids=["guest", "account"])
def test_a_player_who_keeps_visiting_keeps_their_session_and_every_cookie(asha, clock, is_guest):
    give_up((asha if is_guest else registered(asha)).start())
    asha.post("/language/", {"language": "hi"})
    name = name_of(asha)
    lasting = {key: each.value for key, each in asha.cookies.items() if each["max-age"]}
    assert len(lasting) == 4
    for days in (100, 100, 100, 99):
        clock.shift(timedelta(days=days))
        sent = asha.get("/").cookies
        assert {key: each.value for key, each in sent.items() if each["max-age"] >= 360 * 86400} == lasting
    clock.shift(timedelta(days=399))
    list(pruning.batches())
    assert name_of(asha) == name


def test_renewal_is_once_a_day_and_never_by_a_refresh_in_the_background(asha, clock):
    guest(asha).get("/api/me")
    assert queries(asha, "/api/me") == 2
    clock.shift(timedelta(days=1))
    assert "sessionid" not in asha.get("/", headers={"Sec-Fetch-Dest": "empty"}).cookies
    assert ["sessionid" in asha.get("/").cookies for _ in range(2)] == [True, False]


def test_a_reply_to_a_dead_session_touches_no_cookie_that_signs_in(asha, bala, person):
    registered(asha)
    [refreshing] = tabs(guest(bala), person, 1)
    log_in(bala)
    for path in ("/", "/api/me", "/friends/", "/accounts/"):
        assert set(refreshing.get(path).cookies) <= {"csrftoken"}
    assert name_of(refreshing) is None


def test_scripts_can_tell_each_change_of_identity_and_no_other(asha, clock):
    seen = []
    for change in (guest, registered, lambda each: each.post("/accounts/logout/"), log_in):
        change(asha)
        seen.append(asha.cookies[SIGN_IN_COOKIE].value)
        clock.shift(timedelta(days=2))
        assert SIGN_IN_COOKIE not in asha.get("/").cookies
    assert (len(set(seen)), asha.cookies[SIGN_IN_COOKIE]["httponly"], Session.objects.count()) == (4, "", 1)


@pytest.mark.parametrize("typed", [WHOLE, IN_PARTS], ids=["whole", "in parts"])
@pytest.mark.parametrize("chosen", [WHOLE, IN_PARTS], ids=["whole", "in parts"])
@pytest.mark.parametrize("is_old", [False, True], ids=["new hash", "old hash"])
def test_a_password_works_on_either_keyboard(asha, bala, chosen, typed, is_old):
    if is_old:
        asha.force_login(Player.objects.create(username="Asha", password=make_password(chosen)))
    else:
        registered(asha, password1=chosen, password2=chosen)
    assert errors(log_in(bala, password=typed.replace("जाला", "जाल"))) == {"__all__": ["invalid_login"]}
    log_in(bala, password=typed)
    assert (name_of(bala), name_of(asha)) == ("Asha", "Asha")


@pytest.mark.parametrize("password", [WHOLE + IN_PARTS, "cafe\u0301 café ２０"])
def test_an_old_hash_of_any_spelling_still_takes_it(asha, password):
    Player.objects.create(username="Asha", password=make_password(password))
    assert log_in(asha, password=password).status_code == 302


@pytest.mark.parametrize("change", [registered, lambda each: log_in(each, "Bala")], ids=["registers", "logs in"])
def test_a_feed_closes_when_its_guest_signs_in_and_the_next_is_the_accounts(asha, bala, connect, change):
    registered(bala, "Bala")
    paths = [asha.challenge(race=True)["socket"], hold(asha)["socket"]]
    sockets = [connect(asha, path) for path in paths]
    assert [each.next()["type"] for each in sockets] == ["challenge", "tournament"]
    change(asha)
    assert [each.close_code() for each in sockets] == [4401, 4401]
    socket = connect(asha, paths[0])
    # The first message may be from before the seat changed hands.
    while (waiting := socket.next()["waiting"])[0]["name"] != name_of(asha):
        pass
    assert [each["you"] for each in waiting] == [True]
