"""Nothing waits for ever for PostgreSQL, or for a process that is frozen while it holds a lock."""

import json
import signal
import sys

import psutil
import pytest

from tests.server import PATIENCE, Bot, Server, eventually
from tests.system.crowd import SEED
from tests.system.observing import log_lines, probe
from tests.system.services import PgBouncer

_FREEZING = """
import os, signal, django
django.setup()
from django.db import transaction
from spiderhub.core import locks
from spiderhub.operations import timeouts
timeouts.enable()
with transaction.atomic():
    locks.match_queue(1)
    os.kill(os.getpid(), signal.SIGSTOP)
"""
_LIMITS = """
import json
from django.db import OperationalError, connection, transaction
from spiderhub.operations import timeouts

def limits():
    with connection.cursor() as cursor:
        return [cursor.execute(f"SHOW {name}").fetchone()[0] for name in timeouts.SECONDS]

seen = [limits(), limits()]
connection.close()
timeouts.enable()
seen.append(limits())
with transaction.atomic():
    seen.append(limits())
timeouts.SECONDS["statement_timeout"] = 0.05
try:
    connection.cursor().execute("SELECT pg_sleep(30)")
except OperationalError as error:
    seen.append(type(error.__cause__).__name__)
print(json.dumps(seen))
"""


@pytest.fixture(scope="module")
def pooled(postgres, tmp_path_factory):
    """A server behind PgBouncer in transaction mode."""
    folder = tmp_path_factory.mktemp("pooled")
    with PgBouncer(folder / "pgbouncer", postgres) as pooler:
        url = pooler.in_front_of(postgres.new_database())
        with Server(folder, command=("serve", "--no-jobs"), DATABASE_URL=url) as server:
            yield server


def test_every_statement_of_a_server_has_limits_and_no_command_inherits_them(pooled):
    Bot(pooled.url).start(suits=1, seed=SEED)
    none, limits = ["0"] * 3, ["3s", "15s", "30s"]
    assert json.loads(pooled.python(_LIMITS)) == [none, none, limits, limits, "QueryCanceled"]


def test_while_a_frozen_process_holds_the_match_queue_only_matches_suffer_and_not_for_ever(pooled):
    player = Bot(pooled.url)
    game = player.start(suits=1, seed=SEED)
    env = pooled.env | {"DJANGO_SETTINGS_MODULE": "spiderhub.settings"}
    frozen = psutil.Popen([sys.executable, "-c", _FREEZING], env=env)
    try:
        eventually(lambda: frozen.status() == psutil.STATUS_STOPPED)
        assert player.post("/api/matches", {"suits": 1}).status_code == 503
        assert player.get("/").status_code == 200
        assert player.play(game, [["deal"]])["seq"] == 1
        eventually(lambda: player.post("/api/matches", {"suits": 1}).status_code == 200)
    finally:
        frozen.kill()
        frozen.wait(PATIENCE)
    # Only the first request waited, so the later ones held no thread.
    reasons = [line.get("reason") for line in log_lines(pooled)]
    assert reasons.count("A lock was held for too long (SQLSTATE 55P03)") == 1


def test_readyz_answers_while_postgresql_is_frozen(pooled, postgres):
    main = psutil.Process(postgres.process.pid)
    main.send_signal(signal.SIGSTOP)
    family = main.children()
    try:
        for process in family:
            process.send_signal(signal.SIGSTOP)
        assert [probe(pooled, path).status_code for path in ("/readyz", "/readyz", "/healthz")] == [503, 503, 200]
    finally:
        for process in (*family, main):
            process.send_signal(signal.SIGCONT)
    eventually(lambda: probe(pooled, "/readyz").status_code == 200)
