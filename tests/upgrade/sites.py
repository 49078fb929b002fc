"""The stored site: its files, and a server on it."""

import json
import lzma
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import psycopg

from tests.outside import ROOT
from tests.server import Server
from tests.system.services import postgres_program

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


def store(database, sql, notes):
    (FIXTURE / f"{database}.sql.xz").write_bytes(lzma.compress(sql.encode()))
    (FIXTURE / f"{database}.json.xz").write_bytes(lzma.compress(json.dumps(notes, indent=1).encode()))


def stored_sql(database):
    return lzma.decompress((FIXTURE / f"{database}.sql.xz").read_bytes()).decode()


def stored_notes(database):
    """What `make_fixture` wrote down: cookies, ids, the release's answers and its docs' examples."""
    return json.loads(lzma.decompress((FIXTURE / f"{database}.json.xz").read_bytes()))
