"""A process does not run with other settings than the site's, or with older code than its database."""

import sqlite3
from contextlib import closing

import psycopg
import pytest

from tests.server import PATIENCE, Bot, Server, eventually, query
from tests.system.crowd import SEED
from tests.system.observing import log_lines
from tests.system.services import PgBouncer, Redis

NEW_KEY = "a new key, which is long enough to be taken for a real one"


def refusal(server, *arguments, **settings):
    done = server.run(*(arguments or ("serve", "--port", "0")), check=False, **settings)
    [line] = done.stderr.splitlines()
    assert (done.returncode, done.stdout) == (1, "")
    return line


def test_the_key_and_the_time_zone_change_only_on_purpose(tmp_path):
    with Server(tmp_path) as server:
        guest = Bot(server.url)
        game = guest.start(suits=1, seed=SEED)
        assert "Stop its server" in refusal(server, "adopt", "key", SPIDERHUB_SECRET_KEY=NEW_KEY)
    server.env |= {"SPIDERHUB_SECRET_KEY": NEW_KEY, "SPIDERHUB_TIME_ZONE": "Asia/Kolkata"}
    server.run("prune")
    for setting in ("time-zone", "key"):
        assert f"`spiderhub adopt {setting}`" in refusal(server)
        server.run("adopt", setting)
    with server:
        assert guest.play(game, [["deal"]])["seq"] == 1


def test_sqlite_is_copied_before_a_migration_and_a_server_stops_when_its_database_is_newer(tmp_path):
    server = Server(tmp_path)
    server.run("migrate", "sessions")
    assert not (tmp_path / "backups").exists()
    with server:
        [copy] = (tmp_path / "backups").glob("before-upgrade-*.sqlite3")
        with closing(sqlite3.connect(copy)) as before:
            assert before.execute("SELECT app FROM django_migrations").fetchall() == [("sessions",)]
        query(server, "INSERT INTO django_migrations (app, name, applied) VALUES ('play', '9999_later', '2030-01-01')")
        assert server.process.wait(PATIENCE) == 1
    assert "newer than this version" in log_lines(server)[-1]["message"]
    assert "newer than this version" in refusal(server)


def test_other_users_cannot_read_the_key_from_an_older_sqlite_database(tmp_path):
    (database := tmp_path / "spiderhub.sqlite3").touch()
    database.chmod(0o644)
    with Server(tmp_path):
        modes = {path.suffix: path.stat().st_mode & 0o777 for path in tmp_path.glob("spiderhub.sqlite3*")}
    assert (modes[".sqlite3"], set(modes.values())) == (0o640, {0o640})


@pytest.fixture
def pooled(postgres, tmp_path):
    with PgBouncer(tmp_path / "pgbouncer", postgres) as pooler:
        yield pooler.in_front_of(postgres.new_database())


def test_on_postgresql_a_second_process_needs_redis_and_a_restart_after_a_kill_does_not(pooled, tmp_path):
    with Server(tmp_path, DATABASE_URL=pooled) as server, Redis(tmp_path) as redis:
        assert f"(process {server.process.pid} on " in refusal(server)
        assert "the same REDIS_URL" in refusal(server, "worker", REDIS_URL=redis.url)
        assert "adopt time-zone" in refusal(server, "worker", REDIS_URL=redis.url, SPIDERHUB_TIME_ZONE="Asia/Kolkata")
        assert "The site is running" in refusal(server, "adopt", "time-zone")
        assert "The site is running" in refusal(server, "import_sqlite", "site.sqlite3")
        server.stop(kill=True)
        server.start()
    assert query(server, "SELECT 1 FROM operations_process") == []


def test_a_server_refuses_fsync_off_and_other_commands_do_not(postgres, tmp_path):
    def set_fsync(value):
        with psycopg.connect(postgres.url, autocommit=True) as owner:
            owner.execute(f"ALTER SYSTEM SET fsync = {value}")
            owner.execute("SELECT pg_reload_conf()")
        eventually(lambda: query(server, "SHOW fsync") == [(value,)])

    server = Server(tmp_path, DATABASE_URL=postgres.new_database())
    set_fsync("off")
    try:
        assert "Set fsync = on" in refusal(server)
        server.run("audit")
    finally:
        set_fsync("on")
