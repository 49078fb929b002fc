"""A backup taken under play is restored, and imported into PostgreSQL, by the steps in docs/operations.md."""

import shutil
import subprocess
from types import SimpleNamespace

import pytest

from tests.server import Bot, Server
from tests.system.crowd import SEED, Crowd
from tests.system.observing import query, stored_actions, winning_line
from tests.system.services import postgres_program


@pytest.fixture(scope="module")
def saved(shared_server, tmp_path_factory):
    winner, halfway = Bot(shared_server.url), Bot(shared_server.url)
    won, begun = (bot.start(suits=1, daily="today") for bot in (winner, halfway))
    line = winning_line(shared_server, won)
    winner.play(won, line)
    halfway.play(begun, line[:20])
    board = f"/api/deals/{won['deal']['id']}/leaderboard"
    entries, file = winner.get(board).json()["entries"], tmp_path_factory.mktemp("backup") / "backup.sqlite3"
    with Crowd(shared_server) as crowd:
        acknowledged = crowd.acknowledged()
        shared_server.run("backup", str(file))
    key = (shared_server.data / "secret-key").read_text()
    return SimpleNamespace(
        file=file,
        key=key,
        acknowledged=acknowledged,
        board=board,
        entries=entries,
        winner=winner,
        halfway=halfway,
        begun=begun,
        line=line,
    )


def assert_is_whole(server, saved):
    assert "Differences: 0." in server.run("audit").stdout
    assert all(len(stored_actions(server, {"id": game})) >= seq for game, seq in saved.acknowledged.items())
    assert saved.winner.at(server).get(saved.board).json()["entries"] == saved.entries
    returning = saved.halfway.at(server)
    assert returning.play(saved.begun, saved.line[20:])["status"] == "won"
    assert returning.get(saved.board).json()["total"] == len(saved.entries) + 1
    assert Bot(server.url).start(suits=1, seed=SEED)["ranked"]


def test_a_backup_is_restored_whole(saved, tmp_path):
    shutil.copy(saved.file, tmp_path / "spiderhub.sqlite3")
    (tmp_path / "secret-key").write_text(saved.key)
    with Server(tmp_path) as restored:
        assert_is_whole(restored, saved)


def test_a_backup_moves_to_postgresql_whole_and_only_into_an_empty_database(saved, postgres, tmp_path):
    moved = Server(tmp_path, DATABASE_URL=postgres.new_database(), SPIDERHUB_SECRET_KEY=saved.key)
    assert moved.run("import_sqlite", str(saved.file)).stderr == ""
    # By way of PostgreSQL's own backup and restore.
    dump, restored = tmp_path / "spider.dump", postgres.new_database()
    subprocess.run([postgres_program("pg_dump"), "-Fc", f"--file={dump}", moved.env["DATABASE_URL"]], check=True)
    subprocess.run([postgres_program("pg_restore"), "--no-owner", f"--dbname={restored}", dump], check=True)
    moved.env["DATABASE_URL"] = restored
    with moved:
        assert_is_whole(moved, saved)
    steps = query(moved, "SELECT COUNT(*) FROM play_step")
    assert "already has players" in moved.run("import_sqlite", str(saved.file), check=False).stderr
    assert query(moved, "SELECT COUNT(*) FROM play_step") == steps


def test_a_backup_replaces_no_other_file(server, tmp_path):
    (notes := tmp_path / "notes.txt").write_text("mine")
    for target in (notes, server.data / "spiderhub.sqlite3"):
        assert "Choose another name" in server.run("backup", str(target), check=False).stderr
    assert notes.read_text() == "mine"
