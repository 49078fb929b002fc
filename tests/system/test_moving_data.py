"""A backup taken under play is restored on either database, with nothing else, by the steps in the manual."""

import re
import shlex
import shutil
import sqlite3
import subprocess
import zipfile
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import psycopg
import pytest

from tests.outside import ROOT
from tests.server import PATIENCE, Bot, Server, eventually
from tests.system.crowd import SEED, Crowd
from tests.system.observing import query, stored_actions, winning_line
from tests.system.services import PgBouncer, postgres_program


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
    return SimpleNamespace(
        file=file,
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


def refusal(server, *arguments):
    done = server.run(*map(str, arguments), check=False)
    assert done.returncode == 1, done.stdout
    return done.stderr


def test_a_backup_alone_restores_everyone_into_an_empty_folder(saved, tmp_path):
    restored = Server(tmp_path / "data")
    (short := tmp_path / "short").write_bytes(saved.file.read_bytes()[:-300])
    assert "Nothing was restored" in refusal(restored, "restore", short)
    assert "The database is empty" in refusal(restored, "audit")
    restored.run("restore", str(saved.file))
    assert "Nothing was restored" in refusal(restored, "restore", saved.file)
    with restored:
        assert_is_whole(restored, saved)
        [daily] = eventually(lambda: list((restored.data / "backups").glob("daily-*.sqlite3")))
        assert daily.stat().st_mode & 0o077 == 0


def test_a_backup_that_is_copied_into_place_restores_everyone_too(saved, tmp_path):
    shutil.copy(saved.file, tmp_path / "spiderhub.sqlite3")
    with Server(tmp_path) as restored:
        assert saved.halfway.at(restored).play(saved.begun, [])["seq"] == 20


@pytest.fixture(scope="module")
def dumped(saved, postgres, tmp_path_factory):
    """The site moves to PostgreSQL, and is backed up through PgBouncer as it serves."""
    folder, direct = tmp_path_factory.mktemp("dump"), postgres.new_database()
    moved = Server(folder, DATABASE_URL=direct)
    assert moved.run("restore", str(saved.file)).stdout.startswith("Imported")
    assert "already has players" in refusal(moved, "import_sqlite", saved.file)
    with PgBouncer(folder / "pgbouncer", postgres) as pooler:
        moved.env["DATABASE_URL"] = pooler.in_front_of(direct)
        with moved:
            visitor = saved.winner.at(moved)
            moved.run("backup", str(file := folder / "spider.zip"))
            # The pooler hands its connections out in turn, so these meet whichever the backup had.
            assert {visitor.get(saved.board).status_code for _ in range(10)} == {200}
            eventually(lambda: list((folder / "backups").glob("daily-*.zip")))
    return SimpleNamespace(file=file, url=direct)


def test_a_backup_alone_restores_everyone_into_an_empty_postgresql(saved, dumped, postgres, tmp_path):
    restored, whole = Server(tmp_path, DATABASE_URL=postgres.new_database()), dumped.file.read_bytes()
    # The tables are in the order of their names, so a fault in the sessions is met once most of the work is done.
    at = whole.index(b"django_session.tsv") + 100
    for bad in (whole[:-300], whole[:at] + bytes(20) + whole[at + 20 :]):
        (tmp_path / "bad").write_bytes(bad)
        assert "Nothing was restored" in refusal(restored, "restore", tmp_path / "bad")
    assert "The database is empty" in refusal(restored, "audit")
    assert query(restored, "SELECT 1 FROM pg_tables WHERE schemaname = 'public'") == []
    restored.run("restore", str(dumped.file))
    assert "the database has tables" in refusal(restored, "restore", dumped.file)
    with restored:
        assert_is_whole(restored, saved)


def test_a_sqlite_backup_that_postgresql_cannot_take_leaves_it_empty(saved, postgres, tmp_path):
    with closing(sqlite3.connect(older := shutil.copy(saved.file, tmp_path))) as database, database:
        database.execute("DELETE FROM django_migrations WHERE app = 'sessions'")
    empty = Server(tmp_path, DATABASE_URL=postgres.new_database())
    assert "another version" in refusal(empty, "restore", older)
    assert query(empty, "SELECT 1 FROM pg_tables WHERE schemaname = 'public'") == []


def test_the_audit_notices_a_dump_of_pg_dumps_that_was_restored_in_part(dumped, postgres, tmp_path):
    half = Server(tmp_path, DATABASE_URL=postgres.new_database())
    dump = subprocess.run([postgres_program("pg_dump"), "-Fc", dumped.url], capture_output=True, check=True).stdout
    restore = [postgres_program("pg_restore"), f"--dbname={half.env['DATABASE_URL']}"]
    assert subprocess.run(restore, input=dump[:-300], capture_output=True).returncode
    done = half.run("audit", check=False)
    assert done.returncode == 1
    assert "The table accounts_player lacks its primary key on id" in done.stdout
    assert "new rows would get an old id" in done.stdout


def test_a_backup_replaces_only_a_backup(server, saved, tmp_path):
    (notes := tmp_path / "notes.txt").write_text("mine")
    with closing(sqlite3.connect(other := tmp_path / "other.sqlite3")) as theirs:
        theirs.execute("CREATE TABLE django_migrations (app, name)")
    before = notes.read_bytes(), other.read_bytes()
    for target in (notes, other, server.data / "spiderhub.sqlite3"):
        assert "Choose another name" in refusal(server, "backup", target)
    assert (notes.read_bytes(), other.read_bytes()) == before
    server.run("backup", str(shutil.copy(saved.file, tmp_path)))


# There is no Docker here. This stands in for it: it notes each step, and runs those that are ours or PostgreSQL's.
_DOCKER = """
git() { :; }
docker() {
    echo "$*" >> steps
    while [ $# -gt 0 ] && [ "$1" != worker ] && [ "$1" != psql ]; do shift; done
    case "$1 $2" in
        "worker spiderhub") shift 2; %(spiderhub)s "$@";;
        psql*) shift; %(psql)s "$@";;
    esac
}
"""


def follow(page, naming, server, postgres):
    """Run the manual's recipe that has the words `naming`. Gives whether it reached its end, and its steps."""
    blocks = re.findall(r"```sh\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)
    [recipe] = [block for block in blocks if naming in block]
    psql = [postgres_program("psql"), "--no-psqlrc", "--host=127.0.0.1", f"--port={postgres.port}"]
    script = _DOCKER % {"spiderhub": shlex.join(server.program), "psql": shlex.join(psql)} + recipe
    (server.data / "steps").write_text("")
    done = subprocess.run(["sh", "-c", script], cwd=server.data, env=server.env, timeout=4 * PATIENCE)
    return done.returncode == 0, (server.data / "steps").read_text()


def test_the_compose_recipes_restore_and_upgrade_and_stop_at_a_failed_dump(dumped, postgres, tmp_path):
    with psycopg.connect(postgres.url, autocommit=True) as owner:
        owner.execute("CREATE ROLE spiderhub LOGIN CREATEDB PASSWORD 'a@b/c'")
        owner.execute("CREATE DATABASE spiderhub OWNER spiderhub")
        [(rules,)] = owner.execute("SHOW hba_file")
        rules = Path(rules)
        rules.write_text(f"host spiderhub spiderhub 127.0.0.1/32 scram-sha-256\n{rules.read_text()}")
        owner.execute("SELECT pg_reload_conf()")
    url = f"postgres://spiderhub:a@b/c@127.0.0.1:{postgres.port}/spiderhub"
    site, wrong = Server(tmp_path, DATABASE_URL=url), Server(tmp_path, DATABASE_URL=url.replace("a@b/c", "wrong"))
    shutil.copy(dumped.file, tmp_path / "spider.zip")
    assert follow("operations.md", "spiderhub restore -", site, postgres)[0]

    finished, steps = follow("deploying.md", "git pull", wrong, postgres)
    assert (finished, "spiderhub backup" in steps.splitlines()[-1], "migrate" in steps) == (False, True, False)
    assert follow("deploying.md", "git pull", site, postgres)[0]
    assert zipfile.ZipFile(max(tmp_path.glob("before-upgrade-*.zip"))).read("accounts_player.tsv")
