"""Starting a server is what these tests spend their time on, so they share them where they can."""

import time
from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from tests.server import Bot, Server, reply
from tests.system.crowd import SEED
from tests.system.notifications import hear, notifications_cross
from tests.system.observing import METRICS_TOKEN, log_lines
from tests.system.services import Postgres, Redis
from tests.system.sites import Site, started_together


@pytest.fixture(scope="package")
def postgres(tmp_path_factory):
    with Postgres(tmp_path_factory.mktemp("postgres")) as postgres:
        yield postgres


@pytest.fixture(scope="package")
def shared_site(tmp_path_factory, postgres):
    with Site.running(tmp_path_factory.mktemp("site"), postgres) as site:
        yield site


@pytest.fixture
def site(shared_site):
    yield shared_site
    shared_site.mend()
    for process in shared_site.processes:
        _assert_no_crash(process)


@pytest.fixture(scope="package")
def shared_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server"), SPIDERHUB_METRICS_TOKEN=METRICS_TOKEN) as server:
        yield server


@pytest.fixture
def server(shared_server):
    """One process on SQLite."""
    yield shared_server
    if not shared_server.process:
        shared_server.start()
    _assert_no_crash(shared_server)


def _assert_no_crash(server):
    """A fault outside the server is a warning. An error is a fault in it."""
    try:
        assert [line for line in log_lines(server) if line["level"] not in ("info", "warning")] == []
    finally:
        server.log.write_text("")


@pytest.fixture
def idlers(tmp_path, postgres):
    """Open sockets on a site that nothing else uses, and the time `since` which its Redis has carried nothing."""
    with ExitStack() as stack:
        redis = stack.enter_context(Redis(tmp_path))
        settings = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
        sender, receiver = stack.enter_context(started_together(2, tmp_path, **settings))
        bot = Bot(sender.url)
        game = bot.start(suits=1, seed=SEED)
        assert notifications_cross(bot, game, sender, receiver)
        playing = stack.enter_context(bot.open(game["socket"]))
        silent = stack.enter_context(bot.at(receiver).open(game["socket"]))
        hear(silent, lambda message: message["type"] == "state")
        state, since = reply(playing), time.monotonic()
        yield SimpleNamespace(workers=[sender, receiver], playing=playing, silent=silent, state=state, since=since)
