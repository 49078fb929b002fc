"""Servers to measure, each on storage of its own and on loopback."""

import resource
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import psutil

from tests.outside import ROOT
from tests.server import Server
from tests.system.observing import METRICS_TOKEN
from tests.system.services import Postgres, Redis

STORAGES = ("SQLite", "PostgreSQL and Redis")

resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)


@contextmanager
def site(storage: str, **settings: str) -> Iterator[Server]:
    """One server, not yet started. Both databases sync every commit to disk."""
    # A daily backup would start in the middle of a measurement.
    settings |= {"SPIDERHUB_METRICS_TOKEN": METRICS_TOKEN, "SPIDERHUB_BACKUPS": "0", "PYTHONPATH": str(ROOT)}
    program = (sys.executable, str(ROOT / "manage.py"))
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        if storage == "SQLite":
            yield Server(folder, program, **settings)
            return
        with Postgres(folder / "postgres") as postgres, Redis(folder / "redis") as redis:
            yield Server(folder, program, DATABASE_URL=postgres.new_database(), REDIS_URL=redis.url, **settings)


def yardsticks_beside(server: Server) -> Server:
    """The consumers of `benchmarks.yardsticks`, on the same storage and with the same models."""
    other = Server(server.data, (sys.executable, "-P", str(Path(__file__).with_name("yardsticks.py"))))
    other.env = server.env
    return other


def cpu_seconds(server: Server) -> float:
    times = psutil.Process(server.process.pid).cpu_times()
    return times.user + times.system


def resident_bytes(server: Server, *, with_children: bool = False) -> int:
    process = psutil.Process(server.process.pid)
    return sum(each.memory_info().rss for each in [process, *(process.children(recursive=True) * with_children)])
