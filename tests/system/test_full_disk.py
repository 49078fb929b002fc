"""A limit on the size of a process's files stands in for a disk with no room."""

import sqlite3
import subprocess
from contextlib import closing
from urllib.parse import urlsplit

import psycopg
import pytest

from tests.server import PATIENCE, Bot, Server
from tests.system.crowd import SEED
from tests.system.disks import full_disk, with_no_room
from tests.system.observing import log_lines, probe


def test_a_worker_is_alive_but_not_ready_while_its_disk_is_full(server):
    with full_disk(server):
        assert [probe(server, path).status_code for path in ("/healthz", "/readyz")] == [200, 503]
    assert probe(server, "/readyz").status_code == 200
    assert ("Not ready: moves cannot be stored", "File too large") in [
        (line["message"], line.get("reason")) for line in log_lines(server)
    ]


def test_on_a_postgresql_that_is_read_only_a_worker_is_not_ready_and_a_write_is_503(postgres, tmp_path):
    url = postgres.new_database()
    worker = Server(tmp_path, DATABASE_URL=url)
    worker.run("migrate")
    with psycopg.connect(url) as connection:
        connection.execute(f"ALTER DATABASE {urlsplit(url).path[1:]} SET default_transaction_read_only = on")
    with worker:
        assert [probe(worker, path).status_code for path in ("/api/me", "/readyz")] == [200, 503]
        visitor = Bot(worker.url)
        assert visitor.post("/api/challenges", {"suits": 1}).status_code == 503
        assert visitor.submit("/friends/begin/", {}).status_code == 503
        assert "The database is read-only (SQLSTATE 25006)" in [line.get("reason") for line in log_lines(worker)]


@pytest.mark.parametrize("state", ["serving", "killed", "stopped"])
def test_a_backup_reaches_standard_output_with_no_room_for_a_copy(server, tmp_path, state):
    bot = Bot(server.url)
    game = bot.start(suits=1, seed=SEED)
    bot.play(game, [["deal"]])
    if state != "serving":
        server.stop(kill=state == "killed")
    if state == "stopped":
        # The last connection to close takes the log and its index with it, and the next has to write them.
        with closing(sqlite3.connect(server.data / "spiderhub.sqlite3")) as last:
            last.execute("SELECT 1 FROM play_game")
    command = with_no_room([*server.program, "backup", "-"])
    done = subprocess.run(command, env=server.env, capture_output=True, timeout=PATIENCE)
    assert done.returncode == 0, done.stderr
    (tmp_path / "spiderhub.sqlite3").write_bytes(done.stdout)
    with closing(sqlite3.connect(tmp_path / "spiderhub.sqlite3")) as copy:
        assert copy.execute("PRAGMA journal_mode").fetchall() == [("delete",)]
        assert copy.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert copy.execute("SELECT seq FROM play_game WHERE id = ?", [game["id"]]).fetchall() == [(1,)]


def test_a_first_start_with_no_room_stops_with_one_line(tmp_path):
    server = Server(tmp_path)
    server.program = with_no_room(server.program)
    done = server.run("serve", "--port", "0", check=False)
    [line] = done.stderr.splitlines()
    assert (done.returncode, line.startswith("spiderhub: ")) == (1, True)
