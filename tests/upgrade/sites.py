"""The stored sites: their files, and a server on one."""

import json
import lzma
import sqlite3
import subprocess
import sys
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import psycopg

from tests.outside import ROOT
from tests.server import Server, eventually, query
from tests.system.services import Postgres, postgres_program

FIXTURE = Path(__file__).parent / "fixture"
DATABASES = ("sqlite", "postgresql")
METRICS_TOKEN = "the-scrapers-token"
UPGRADED_AT = "2026-03-02T12:00:00+00:00"
"""The clock stands still here for the release and for today's code, so even a countdown must come out the same."""


def server_on(data, database_url, *, manage=ROOT / "manage.py", moment=UPGRADED_AT, ticking=False):
    """With no `database_url`, it is on SQLite."""
    clock = (str(Path(__file__).with_name("clock.py")), moment, "ticking" if ticking else "stopped")
    return Server(
        data,
        (sys.executable, *clock, str(manage)),
        SPIDERHUB_SECRET_KEY="the key of the site that is upgraded, long enough to be taken for a real one",
        SPIDERHUB_METRICS_TOKEN=METRICS_TOKEN,
        **({"DATABASE_URL": database_url} if database_url else {}),
    )


def dump(server):
    """The whole database as plain SQL, which any later version of its engine can load."""
    if url := server.env.get("DATABASE_URL"):
        command = [postgres_program("pg_dump"), "--no-owner", "--no-privileges", "--rows-per-insert=500", url]
        lines = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout.splitlines()
        # Backslash commands are for psql alone.
        return "\n".join(line for line in lines if not line.startswith("\\"))
    with closing(sqlite3.connect(server.data / "spiderhub.sqlite3")) as connection:
        return "\n".join(connection.iterdump())


def restore(server, sql):
    if url := server.env.get("DATABASE_URL"):
        with psycopg.connect(url) as connection:
            connection.execute(sql)
    else:
        with closing(sqlite3.connect(server.data / "spiderhub.sqlite3")) as connection:
            connection.executescript(sql)


def store(release, database, sql, notes):
    (FIXTURE / release).mkdir(exist_ok=True)
    (FIXTURE / release / f"{database}.sql.xz").write_bytes(lzma.compress(sql.encode()))
    (FIXTURE / release / f"{database}.json.xz").write_bytes(lzma.compress(json.dumps(notes, indent=1).encode()))


def stored_sql(release, database):
    return lzma.decompress((FIXTURE / release / f"{database}.sql.xz").read_bytes()).decode()


def stored_notes(release, database):
    """What `make_fixture` wrote down: cookies, ids, the release's answers and its docs' examples."""
    return json.loads(lzma.decompress((FIXTURE / release / f"{database}.json.xz").read_bytes()))


@contextmanager
def upgraded(release, database, folder, moment=UPGRADED_AT):
    """Today's code, serving what that release stored."""
    with ExitStack() as stack:
        url = stack.enter_context(Postgres(folder)).new_database() if database == "postgresql" else None
        server = server_on(folder / "data", url, moment=moment)
        restore(server, stored_sql(release, database))
        yield stack.enter_context(server)


def wait_for_packing(server):
    """Ended games are packed in the background, and it is the packed logs that must give the released answers."""
    unpacked = "SELECT 1 FROM play_step JOIN play_game ON id = game_id WHERE ended_at IS NOT NULL"
    eventually(lambda: not query(server, unpacked))
