"""One address opens more connections than the worker has files, and others play on."""

import socket as network
import sys
from contextlib import ExitStack, suppress

import pytest

from spiderhub.server.connections import MAX_IDLE_PER_ADDRESS
from tests.outside import ROOT
from tests.server import PATIENCE, Bot, Server, ask, eventually, reply
from tests.system.crowd import SEED
from tests.system.observing import log_lines

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Only Linux answers on all of 127.0.0.0/8")

WITH_FEW_FILES = ("sh", "-c", 'ulimit -n 1024 && exec "$@"', "sh", sys.executable, str(ROOT / "manage.py"))
PROXY = "127.0.0.9"
HALF_SENT = b"POST /api/games HTTP/1.1\r\nHost: localhost\r\nX-Forwarded-For: %s\r\nContent-Length: 2000\r\n\r\n{"


@pytest.fixture(scope="module")
def cramped(tmp_path_factory):
    resource = pytest.importorskip("resource")
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 2048), hard))
    settings = {"SPIDERHUB_RATE_LIMITS": "on", "SPIDERHUB_PROXIES": PROXY}
    with Server(tmp_path_factory.mktemp("cramped"), WITH_FEW_FILES, **settings) as server:
        yield server
        assert [line for line in log_lines(server) if line["level"] != "info"] == []


def is_open(connection):
    with suppress(ConnectionError):
        try:
            connection.recv(1)
        except BlockingIOError:
            return True
    return False


@pytest.mark.parametrize(
    ("source", "sent"),
    [("127.0.0.2", b""), ("127.0.0.2", HALF_SENT % b"192.0.2.1"), (PROXY, HALF_SENT % b"192.0.2.1")],
    ids=["idle", "half sent", "half sent through a proxy"],
)
def test_idle_connections_are_capped_while_moves_and_pages_go_on(cramped, source, sent):
    def connect(source, sent):
        connection = stack.enter_context(network.create_connection(("127.0.0.1", cramped.port), PATIENCE, (source, 0)))
        with suppress(ConnectionError):
            connection.sendall(sent)
        connection.setblocking(False)
        return connection

    bot = Bot(cramped.url, source=source)
    with ExitStack() as stack, bot.open(bot.start(suits=1, seed=SEED)["socket"], source_address=(source, 0)) as game:
        reply(game)
        slow_stranger = connect(PROXY, HALF_SENT % b"192.0.2.2")
        assert Bot(cramped.url).get("/").status_code == 200
        flood = [connect(source, sent) for _ in range(1100)]
        eventually(lambda: sum(map(is_open, flood)) <= MAX_IDLE_PER_ADDRESS)
        assert Bot(cramped.url, source=source).get("/").status_code == 200
        assert ask(game, {"type": "deal", "seq": 0})["seq"] == 1
        assert is_open(slow_stranger)
