import secrets

import pytest
from django.contrib.sessions.models import Session
from django.db import connection
from django.test.utils import CaptureQueriesContext

from spiderhub.accounts import guest_cookies
from spiderhub.accounts.models import Player
from tests.spiderhub.accounts.helpers import ban, guest, log_in, name_of, registered
from tests.spiderhub.people import DEAL


def copies(person):
    return {name: kept.value for name, kept in person.cookies.items() if "guest" in name and kept.value}


def meet_another_site(person):
    person.cookies["sessionid"] = secrets.token_hex(16)


@pytest.mark.parametrize("mishap", [lambda person: person.cookies.pop("sessionid"), meet_another_site])
def test_a_guest_outlives_the_session_cookie_and_gets_it_back(asha, mishap):
    name, key = name_of(guest(asha)), asha.cookies["sessionid"].value
    mishap(asha)
    assert name_of(asha) == name
    assert asha.cookies["sessionid"].value == key


def test_a_guest_who_plays_on_an_empty_database_is_known_again_by_each(asha):
    def take_away():
        rows = [*Player.objects.all(), *Session.objects.all()]
        Session.objects.all().delete()
        Player.objects.all().delete()
        return rows

    def put_back(rows):
        for row in rows:
            row.save()

    first_name, first = name_of(guest(asha)), take_away()
    assert name_of(asha) is None
    second_name, second = name_of(guest(asha)), take_away()
    put_back(first)
    assert name_of(asha) == first_name
    take_away()
    put_back(second)
    assert name_of(asha) == second_name != first_name


def test_a_guest_with_only_a_session_gets_the_copy_at_their_next_visit(asha, bala):
    bala.cookies["sessionid"] = guest(asha).cookies["sessionid"].value
    bala.get("/")
    del bala.cookies["sessionid"]
    assert name_of(bala) == asha.player.username


def test_a_socket_knows_the_guest_by_either_cookie_and_closes_at_logout(asha, bala, sit):
    game = asha.start()
    bala.cookies["sessionid"] = asha.cookies["sessionid"].value
    meet_another_site(asha)
    assert sit(bala, game).first["type"] == "state"
    socket = sit(asha, game)
    assert socket.act(DEAL, 0)["seq"] == 1
    asha.post("/accounts/logout/")
    assert socket.close_code() == 4401


def ban_and_let_back(person):
    ban(person.player, lifted=True)


@pytest.mark.parametrize(
    "ending",
    [
        lambda person: person.post("/accounts/logout/"),
        lambda person: registered(person, "Someone"),
        log_in,
        lambda person: person.post("/accounts/delete/", {"confirm": "on"}),
        lambda person: ban(person.player),
        ban_and_let_back,
    ],
    ids=["logout", "registering", "merging", "deletion", "ban", "lifted ban"],
)
def test_a_kept_copy_brings_nobody_back(asha, bala, person, ending):
    registered(bala)
    kept = copies(guest(asha))
    assert kept
    ending(asha)
    (later := person()).cookies.load(kept)
    assert name_of(later) is None


def test_the_copy_is_removed_with_its_guest(asha):
    assert copies(registered(guest(asha))) == {}


def test_logging_out_does_not_uncover_a_guest_that_another_tab_made(asha, bala):
    guest(asha).cookies.load(copies(guest(bala)))
    registered(asha).post("/accounts/logout/")
    assert name_of(asha) is None


def test_a_browser_holds_a_bounded_number_of_copies(asha):
    for _ in range(guest_cookies.MOST + 2):
        Session.objects.all().delete()
        name = name_of(guest(asha))
    del asha.cookies["sessionid"]
    assert (len(copies(asha)), name_of(asha)) == (guest_cookies.MOST, name)


@pytest.mark.parametrize("value", ["", "x", "a" * 32, "a" * 32 + ".1", "\x00" * 32 + ".0", "a" * 32 + "." + "9" * 5000])
def test_a_damaged_copy_is_a_visitor(asha, value):
    asha.cookies["spiderhub_guest_00000000"] = value
    assert name_of(asha) is None


def test_the_copy_costs_no_query_and_is_not_sent_again(asha):
    with CaptureQueriesContext(connection) as made:
        name_of(asha)
    assert len(made) == 0
    name_of(guest(asha))
    with CaptureQueriesContext(connection) as made:
        response = asha.get("/api/me")
    assert (len(made), set(response.cookies)) == (2, {"csrftoken"})


def test_a_response_that_may_be_cached_sets_no_cookie(asha):
    del guest(asha).cookies["sessionid"]
    response = asha.get("/manifest.en.json")
    assert (response.status_code, set(response.cookies)) == (200, set())
