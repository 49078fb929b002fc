"""Behind a pooler in transaction mode, no state outlives a transaction, and a connection outlives its worker."""

from urllib.parse import urlsplit

import psycopg
import pytest

from spiderhub.operations.migrating import MIGRATION_LOCK
from tests.server import Bot, Server, eventually
from tests.system.observing import log_lines, query, winning_line
from tests.system.services import PgBouncer, Redis
from tests.system.sites import started_together


@pytest.fixture
def pooled(postgres, tmp_path):
    """The URL of a new database by way of PgBouncer, and its own. Its time zone is not the one that Django sets."""
    direct = postgres.new_database()
    with psycopg.connect(direct) as connection:
        connection.execute(f"ALTER DATABASE {urlsplit(direct).path[1:]} SET timezone = 'Asia/Kolkata'")
    with PgBouncer(tmp_path / "pgbouncer", postgres) as pooler:
        yield pooler.in_front_of(direct), direct


def test_workers_start_together_restart_play_and_are_audited(pooled, tmp_path):
    url, direct = pooled
    # As many workers as the pooler has connections, so those that wait to migrate must leave some free.
    with (
        Redis(tmp_path) as redis,
        started_together(PgBouncer.CONNECTIONS, tmp_path, DATABASE_URL=url, REDIS_URL=redis.url) as (worker, *others),
    ):
        for other in others:
            other.stop()
        bot = Bot(worker.url)
        game = bot.start(suits=1, daily="today")
        line = winning_line(worker, game)
        bot.play(game, line[:20])
        worker.stop(kill=True)
        with psycopg.connect(direct) as connection:
            eventually(lambda: not connection.execute("SELECT 1 FROM pg_locks WHERE locktype = 'advisory'").fetchall())
        worker.start()
        assert bot.play(game, line[20:])["status"] == "won"
        assert bot.get(f"/api/games/{game['id']}").json()["entry"]["rank"] == 1
        assert "Games replayed: 1. Differences: 0." in worker.run("audit").stdout
        read_in_parts = "from django.db.migrations.recorder import MigrationRecorder as R\n"
        read_in_parts += "print(len(list(R.Migration.objects.iterator(1))))"
        assert [(int(worker.python(read_in_parts)),)] == query(worker, "SELECT COUNT(*) FROM django_migrations")
        assert [line for line in log_lines(worker) if line["level"] != "info"] == []


def test_a_long_wait_for_the_migration_lock_says_who_holds_it(pooled, tmp_path):
    url, direct = pooled
    worker = Server(tmp_path, DATABASE_URL=url)
    try:
        with psycopg.connect(direct) as holder:
            holder.execute("SELECT pg_advisory_xact_lock(%s)", [MIGRATION_LOCK])
            worker.launch()
            [line, *_] = eventually(lambda: log_lines(worker))
            assert f"migration lock, held by PostgreSQL's process {holder.info.backend_pid}." in line["message"]
        assert Bot(worker.wait().url).get("/readyz").status_code == 200
    finally:
        worker.stop()
