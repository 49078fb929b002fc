"""Times every route through Django's test client, for `benchmarks.pages`. This runs in the server's shell."""

import json
import time
from collections.abc import Callable
from functools import partial
from itertools import count
from statistics import median
from typing import Any
from unittest import mock

import time_machine
from django.conf import settings
from django.db import connection, transaction
from django.utils import timezone

from benchmarks import large_site
from game.cards import SUIT_COUNTS
from spiderhub.core import fair_queue, process_pools
from spiderhub.deals.proving import find_quick_win, find_winnable
from spiderhub.play.models import Game
from tests.spiderhub.accounts.helpers import registered
from tests.spiderhub.gets import Life
from tests.spiderhub.people import NOON, Person
from tests.spiderhub.test_lost_replies import POSTS, Scene

GETS_TIMED = 5
FOR_PROGRAMS = ("/api/me/token", "/accounts/bot/")
"""An account that has played ranked games is refused these, so a new one asks."""

Timing = tuple[float, float, int]
"""The median milliseconds, those of the first request, and the statements of the last."""


def _timed(request: Callable[[], Any]) -> tuple[float, int, int]:
    statements = count()

    def counting(execute: Callable[..., Any], *arguments: Any) -> Any:
        next(statements)
        return execute(*arguments)

    with connection.execute_wrapper(counting):
        began = time.perf_counter()
        response = request()
        response.getvalue()
        return 1000 * (time.perf_counter() - began), next(statements), response.status_code


def _get(client: Person, address: str) -> Timing | None:
    first, _, status = _timed(partial(client.get, address))
    if status == 405:
        return None
    later = [_timed(partial(client.get, address)) for _ in range(GETS_TIMED if first < 500 else 1)]
    return median(each[0] for each in later), first, later[-1][1]


def _post(route: str, life: Life, *, signed_in: bool) -> Timing | None:
    """Whatever it stores is rolled back. None if the route is not a visitor's."""
    with transaction.atomic():
        me = life.person()
        if signed_in and route.startswith(FOR_PROGRAMS):
            registered(me, "Program")
        elif signed_in:
            me.force_login(life.me.player)
        address, body = POSTS[route](Scene(me, life.person(), life.clock))
        timings = []
        for _ in range(2 if signed_in or not me.player else 0):
            with transaction.atomic():
                again = life.person()
                again.cookies.load({name: cookie.value for name, cookie in me.cookies.items()})
                sent = {"content_type": "application/json"} if route.startswith("/api/") else {}
                timings.append(_timed(partial(again.post, address, body, **sent)))
                transaction.set_rollback(True)
        transaction.set_rollback(True)
    return (min(each[0] for each in timings), timings[0][0], timings[-1][1]) if timings else None


def time_all(life: Life) -> dict[str, Timing]:
    found, now = {}, timezone.now()
    for who, signed_in in (("signed in", True), ("visitor", False)):
        for route, address in life.addresses().items():
            found[f"GET {route}, {who}"] = _get(life.me if signed_in else life.person(), address)
        for route in POSTS:
            found[f"POST {route}, {who}"] = _post(route, life, signed_in=signed_in)
            # Some scenes take days, and a rollback does not undo that.
            life.clock.move_to(now)
    return {name: timing for name, timing in found.items() if timing}


def quick_site() -> tuple[Callable[[], Person], Any]:
    """From here on, the clock is set, all deals of a suit count have the same cards, and passwords are cheap.

    Gives what makes a visitor, and the clock.
    """
    proofs = {suits: find_quick_win("secret", "pages", suits) for suits in SUIT_COUNTS}

    def run(pool: object, job: Callable[..., Any], *args: Any) -> Any:
        return proofs[args[2]] if job in (find_winnable, find_quick_win) else job(*args)

    mock.patch.object(process_pools.ProcessPool, "run", run).start()
    mock.patch.object(fair_queue, "_on_a_thread", lambda work: work()).start()
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
    clock, numbers = time_machine.travel(NOON).start(), count(1)

    def person() -> Person:
        return Person(REMOTE_ADDR=f"2001:db8:{next(numbers):x}::1", HTTP_ACCEPT_ENCODING="identity")

    return person, clock


def small_site() -> Life:
    person, clock = quick_site()
    return Life(registered(person(), "Meera"), person, clock)


def main() -> None:
    life = small_site()
    small = time_all(life)
    large_site.fill(life.me.player, Game.objects.get(pk=life.daily["id"]))
    print(json.dumps([small, time_all(life)]))
