"""Servers to measure, each on storage of its own and on loopback."""

import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import psutil

from tests.outside import ROOT
from tests.server import Server
from tests.system.observing import METRICS_TOKEN, query
from tests.system.services import Postgres, Redis

STORAGES = ("SQLite", "PostgreSQL and Redis")
_FILLED_AT_ONCE = 5000


@contextmanager
def site(storage: str, **settings: str) -> Iterator[Server]:
    """One worker, not yet started. Both databases sync every commit to disk."""
    settings["SPIDERHUB_METRICS_TOKEN"] = METRICS_TOKEN
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        if storage == "SQLite":
            yield Server(folder, **settings)
            return
        with Postgres(folder / "postgres") as postgres, Redis(folder / "redis") as redis:
            yield Server(folder, DATABASE_URL=postgres.new_database(), REDIS_URL=redis.url, **settings)


def yardsticks_beside(server: Server) -> Server:
    """The consumers of `benchmarks.yardsticks`, on the same storage."""
    other = Server(server.data, (sys.executable, "-m", "benchmarks.yardsticks"))
    other.env = server.env | {"PYTHONPATH": str(ROOT)}
    return other


def fill_board(server: Server, deal_id: str, results: int) -> None:
    """Add made-up results to a deal. The server is stopped meanwhile, so that it does not post them too."""
    server.stop()
    for done in range(0, results, _FILLED_AT_ONCE):
        server.python(f"from benchmarks.filling import fill; fill({deal_id!r}, {min(_FILLED_AT_ONCE, results - done)})")
    server.start()


def cpu_seconds(server: Server) -> float:
    times = psutil.Process(server.process.pid).cpu_times()
    return times.user + times.system


def stored_bytes(server: Server) -> int:
    """The size of the database with its indexes."""
    if "DATABASE_URL" in server.env:
        return int(query(server, "SELECT pg_database_size(current_database())")[0][0])
    return int(query(server, "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")[0][0])


def resident_bytes(server: Server, *, with_children: bool = False) -> int:
    process = psutil.Process(server.process.pid)
    return sum(each.memory_info().rss for each in [process, *(process.children(recursive=True) * with_children)])
