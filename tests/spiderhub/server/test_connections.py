from ipaddress import ip_network

import pytest

from spiderhub.server import connections
from spiderhub.server.connections import Connections

SCHOOL, HOME = "192.0.2.1", "192.0.2.2"


class Peer:
    def __init__(self, counted, address, unread=0):
        self.dropped, self.unread_bytes = False, unread
        counted.opened(self, address)

    def drop(self):
        self.dropped = True


def dropped(peers):
    return [number for number, peer in enumerate(peers) if peer.dropped]


@pytest.fixture(autouse=True)
def _small_limits(monkeypatch):
    monkeypatch.setattr(connections, "MAX_IDLE_PER_ADDRESS", 3)
    monkeypatch.setattr(connections, "MAX_IDLE", 6)
    monkeypatch.setattr(connections, "MAX_UNREAD_BYTES", 100)


def test_an_address_loses_its_oldest_idle_connections_and_none_in_use():
    counted = Connections(100)
    counted.in_use(busy := Peer(counted, SCHOOL), SCHOOL)
    peers = [busy, Peer(counted, HOME), *(Peer(counted, SCHOOL) for _ in range(5))]
    assert dropped(peers) == [2, 3]


def test_half_sent_large_bodies_are_few_and_the_address_with_most_loses_its_oldest(monkeypatch):
    monkeypatch.setattr(connections, "MAX_LARGE_BODIES", 2)
    counted, peers = Connections(100), []
    for address in [SCHOOL, HOME, SCHOOL, SCHOOL]:
        peers.append(peer := Peer(counted, address))
        counted.sending_much(peer, address)
        counted.in_use(peers[0], SCHOOL)
    assert dropped(peers) == [2]


def test_a_proxy_has_only_the_limit_on_all_idle_connections(settings):
    settings.TRUSTED_PROXIES = [ip_network(SCHOOL)]
    counted = Connections(100)
    assert dropped([Peer(counted, HOME), *(Peer(counted, SCHOOL) for _ in range(6))]) == [1]


def test_a_full_worker_drops_from_the_address_with_most_and_never_a_game():
    counted, peers = Connections(5), []
    for address in [SCHOOL, HOME, *[SCHOOL] * 5]:
        peers.append(peer := Peer(counted, address))
        counted.in_use(peer, address)
        counted.playing(peers[0])
    assert dropped(peers) == [2, 3]


def test_a_worker_full_of_games_turns_newcomers_away_until_one_closes():
    counted = Connections(1)
    counted.in_use(game := Peer(counted, HOME), HOME)
    counted.playing(game)
    assert dropped([game, Peer(counted, SCHOOL)]) == [1]
    counted.closed(game)
    assert not Peer(counted, SCHOOL).dropped


def test_unread_replies_are_bounded_and_read_ones_do_not_count():
    counted, peers = Connections(100), []
    for address, reads in [(HOME, False), (SCHOOL, True), (SCHOOL, False), (SCHOOL, False), (SCHOOL, False)]:
        counted.in_use(peer := Peer(counted, address, unread=30), address)
        counted.sent_much(peer, address)
        peer.unread_bytes *= not reads
        peers.append(peer)
    assert dropped(peers) == [2]
