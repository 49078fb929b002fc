import json

import pytest
from django.db import InternalError, OperationalError, connection
from hypothesis import given, settings
from hypothesis import strategies as st
from psycopg.errors import ReadOnlySqlTransaction

from spiderhub.play.models import Game
from tests.spiderhub.accounts.helpers import register
from tests.spiderhub.people import DAILY, refusal

GAMES, CHALLENGES = "/api/games", "/api/challenges"


@pytest.mark.parametrize(
    ("path", "body", "expected"),
    [
        (GAMES, b"", (400, "malformed")),
        (GAMES, b"[]", (400, "malformed")),
        (GAMES, b"suits=1", (400, "malformed")),
        (GAMES, b'{"suits":1,"seed":"\xff"}', (400, "malformed")),
        (GAMES, b'{"suits":1,"seed":"\\ud800"}', (400, "malformed")),
        (GAMES, b'{"x":' + b"[" * 60_000, (400, "bad_request")),
        (GAMES, b" " * 70_000, (413, "too_large")),
        (GAMES, {}, (400, "malformed")),
        (GAMES, {"suits": 3}, (400, "malformed")),
        (GAMES, {"suits": True}, (400, "malformed")),
        (GAMES, {"suits": 1, "seed": "a", "daily": "today"}, (400, "malformed")),
        (GAMES, {"suits": 1, "daily": "2026-02-30"}, (400, "bad_day")),
        (GAMES, {"suits": 1, "daily": "0001-01-01"}, (404, "not_found")),
        (GAMES, {"suits": 1, "daily": "9999-12-31"}, (404, "not_found")),
        (GAMES, {"challenge": "\0"}, (404, "not_found")),
        (GAMES, {"deal": "x" * 5000}, (404, "not_found")),
        (CHALLENGES, {"suits": 1, "seats": 0}, (400, "malformed")),
        (CHALLENGES, {"suits": 1, "seats": 201}, (400, "too_many_seats")),
        (CHALLENGES, {"suits": 1, "seats": 21, "race": True}, (400, "too_many_seats")),
        (CHALLENGES, {"suits": 1, "hours": 169}, (400, "too_many_hours")),
        (CHALLENGES, {"suits": 1, "seed": "a", "race": True}, (400, "malformed")),
        (CHALLENGES, {"suits": 1, "friend": "anyone"}, (403, "forbidden")),
        ("/api/me", {}, (405, "method_not_allowed")),
        ("/api/nothing", {}, (404, "not_found")),
    ],
    ids=lambda value: repr(value)[:40],
)
def test_a_bad_request_gets_its_code_and_makes_no_guest(asha, path, body, expected):
    assert refusal(asha.post(path, body, content_type="application/json")) == expected
    assert asha.player is None


def test_a_bad_address_gets_its_code(asha):
    board = f"/api/deals/{asha.start()['deal']['id']}/leaderboard"
    for path in ("games/%00/record", "deals/%00/leaderboard", "challenges/%00", "leaderboards/year/1"):
        assert refusal(asha.get(f"/api/{path}")) == (404, "not_found")
    for query in ("from=0", "from=x", "friends=perhaps"):
        assert refusal(asha.get(f"{board}?{query}")) == (400, "malformed")
    assert asha.fetch(f"{board}?from={10**18}")["entries"] == []


def test_a_post_needs_the_csrf_token(person):
    visitor = person(enforce_csrf_checks=True)
    assert refusal(visitor.send(GAMES, **DAILY)) == (403, "csrf")
    visitor.fetch("/api/me")
    headers = {"X-CSRFToken": visitor.cookies["csrftoken"].value}
    assert visitor.post(GAMES, DAILY, content_type="application/json", headers=headers).status_code == 200


def test_a_refusal_is_in_the_players_language(asha):
    response = asha.get("/api/games/nothing/record", headers={"Accept-Language": "hi"})
    assert response.json() == {"code": "not_found", "message": "इस पते पर कुछ नहीं है।"}


def test_without_its_database_the_server_is_alive_but_not_ready(asha, settings, monkeypatch):
    def fail(*args):
        raise OperationalError

    settings.ALLOWED_HOSTS = ["spider.example"]
    assert asha.fetch("/healthz") == asha.fetch("/readyz") == {"status": "ok"}
    # On PostgreSQL the probe has a thread, and so a connection, of its own.
    monkeypatch.setattr(Game.objects, "exists", fail)
    with connection.execute_wrapper(fail):
        assert (asha.get("/healthz").status_code, refusal(asha.get("/readyz"))) == (200, (503, "unavailable"))
        response = asha.post(GAMES, DAILY, content_type="application/json", headers={"Host": "spider.example"})
    assert (refusal(response), response["Retry-After"]) == ((503, "unavailable"), "1")


@pytest.mark.parametrize("statement", ["INSERT", 'UPDATE "django_session"'])
def test_a_database_that_has_turned_read_only_is_503(asha, statement):
    def refuse(execute, sql, *args):
        if sql.startswith(statement):
            raise InternalError from ReadOnlySqlTransaction()
        return execute(sql, *args)

    with connection.execute_wrapper(refuse):
        asha.raise_request_exception = False
        assert register(asha).status_code == 503


def test_a_session_cookie_with_a_nul_is_a_visitor(asha):
    asked = []

    def note(execute, sql, values, *args):
        asked.extend(values or ())
        return execute(sql, values, *args)

    with connection.execute_wrapper(note):
        response = asha.get("/api/me", HTTP_COOKIE=r'sessionid="abcdefgh\000ijkl"')
    assert (response.status_code, response.json()["player"]) == (200, None)
    assert not [value for value in asked if "\0" in str(value)]


@pytest.mark.parametrize(
    ("path", "kind", "status"),
    [
        ("/accounts/login/", "application/x-www-form-urlencoded; charset=latin-1", 400),
        (GAMES, "application/x-www-form-urlencoded; charset=latin-1", 400),
        ("/accounts/login/", "multipart/form-data; boundary=x; charset=utf-16", 400),
        ("/accounts/login/", "application/x-www-form-urlencoded; charset=UTF8", 200),
        (f"{CHALLENGES}?a=%e9", "application/json; charset=latin-1", 200),
    ],
)
def test_a_form_must_be_in_utf_8(asha, path, kind, status):
    assert asha.generic("POST", path, b'{"suits": 1}', kind).status_code == status


def test_no_body_is_a_500(asha):
    game = asha.start()
    known = st.sampled_from([1, 2, "today", game["id"], game["deal"]["id"], asha.challenge()["code"]])
    values = known | st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=70)
    names = ["suits", "daily", "seed", "challenge", "deal", "game", "at", "review", "race", "seats", "hours", "friend"]

    @settings(max_examples=250)
    @given(st.sampled_from([GAMES, CHALLENGES]), st.dictionaries(st.sampled_from(names), values, max_size=2))
    def check(path, body):
        response = asha.post(path, json.dumps({"suits": 1} | body), content_type="application/json")
        assert response.status_code == 200 or 400 <= refusal(response)[0] < 500

    check()
