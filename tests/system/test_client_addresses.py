"""The site trusts a proxy at 127.0.0.1. Clients come from other loopback addresses, and are told apart by a limit."""

import socket
from itertools import count, cycle

import pytest

from tests.outside import missing
from tests.server import Bot, eventually
from tests.system.observing import metric

RESETS = 20
_numbers = count()


@pytest.fixture(autouse=True)
def _more_loopback_addresses():
    with socket.socket() as probe:
        try:
            probe.bind(("127.0.0.2", 0))
        except OSError:
            missing("this system has no loopback address but 127.0.0.1")


def client(site, url, source):
    return Bot(url, Bot(site.url).cookies, origin=site.url, source=source)


def is_limited(bot, claim=None):
    fields, headers = {"email": f"{next(_numbers)}@example.org"}, {"X-Forwarded-For": claim} if claim else {}
    status = bot.submit("/accounts/reset/", fields, headers).status_code
    assert status in (302, 429)
    return status == 429


def test_behind_caddy_each_client_has_its_own_count_whatever_it_claims_and_whichever_worker_answers(site):
    one, other = client(site, site.url, "127.0.0.2"), client(site, site.url, "127.0.0.3")
    assert [is_limited(one, claim=f"192.0.2.{n}") for n in range(RESETS + 1)] == [False] * RESETS + [True]
    assert not is_limited(other, claim="127.0.0.2")


def test_workers_share_a_count_and_ignore_the_claims_of_a_peer_that_is_no_proxy(site):
    doors = cycle([client(site, worker.url, "127.0.0.4") for worker in site.servers])
    assert [is_limited(next(doors), claim=f"192.0.2.{n}") for n in range(RESETS + 2)] == [False] * RESETS + [True] * 2
    eventually(lambda: all(metric(worker, "limited_total", limit="resets") for worker in site.servers))


def test_of_a_chain_of_claims_only_what_the_proxy_added_is_believed(site):
    proxy = client(site, site.servers[0].url, "127.0.0.1")
    answers = [is_limited(proxy, claim=f"192.0.2.{n}, 198.51.100.7, 127.0.0.1") for n in range(RESETS + 1)]
    assert answers == [False] * RESETS + [True]
    assert not is_limited(proxy, claim="198.51.100.7, 198.51.100.8")
