"""A PostgreSQL, a PgBouncer and a Redis of the test's own, on loopback, which it may stop and start as it likes."""

import itertools
import os
import random
import shutil
import signal
import socket
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path

import psutil
import psycopg
import redis

from tests.outside import missing, program
from tests.server import PATIENCE, eventually


def free_port():
    """It is below the range that the system hands out, so it stays free while its server is down."""
    while True:
        with socket.socket() as probe, suppress(OSError):
            probe.bind(("127.0.0.1", random.SystemRandom().randrange(15_000, 32_000)))
            return probe.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def has_ended(process):
    try:
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


class Service:
    """Keeps its port and its data across `stop` and `start`. Subclasses give `_command` and `_answers`."""

    stop_signal = signal.SIGTERM

    def __init__(self, folder):
        self.folder, self.port, self.process = Path(folder), free_port(), None
        self.folder.mkdir(parents=True, exist_ok=True)
        self.log = self.folder / f"{type(self).__name__.lower()}-{self.port}.log"
        self._options = {"cwd": self.folder}

    def __enter__(self):
        try:
            return self.start()
        except BaseException:
            self.__exit__()
            raise

    def __exit__(self, *error):
        self.stop()

    def start(self):
        if not self.process:
            with self.log.open("a") as log:
                self.process = subprocess.Popen(self._command(), stdout=log, stderr=log, **self._options)
            eventually(lambda: self.process.poll() is not None or self._answers())
            assert self.process.poll() is None, self.log.read_text()
        return self

    def stop(self, kill=False):
        """With `kill`, it and its children get no chance to tidy up."""
        process, self.process = self.process, None
        if not process or process.poll() is not None:
            return
        family = []
        if kill:
            # Held still, so that it starts no child that this would miss.
            process.send_signal(signal.SIGSTOP)
            family = psutil.Process(process.pid).children(recursive=True)
        for child in family:
            with suppress(psutil.NoSuchProcess):
                child.kill()
        process.send_signal(signal.SIGKILL if kill else self.stop_signal)
        process.wait(PATIENCE)
        eventually(lambda: all(map(has_ended, family)))


class Redis(Service):
    """As in docker-compose.yml it keeps nothing on disk, since it holds nothing that matters."""

    @property
    def url(self):
        return f"redis://127.0.0.1:{self.port}/0"

    def _command(self):
        server = program("redis-server", "valkey-server", install="redis-server")
        return [server, "--bind", "127.0.0.1", "--port", str(self.port), "--save", "", "--appendonly", "no"]

    def _answers(self):
        with suppress(redis.RedisError), redis.from_url(self.url) as client:
            return client.ping()


def postgres_program(name):
    """One of PostgreSQL's programs, all from one installation. Debian keeps the server's off PATH."""
    on_path = [Path(found).resolve().parent for found in [shutil.which("initdb")] if found]
    debians = sorted(Path("/usr/lib/postgresql").glob("*/bin"), key=lambda folder: -float(folder.parent.name))
    for folder in [*on_path, *debians]:
        if (folder / "initdb").exists() and (folder / name).exists():
            return str(folder / name)
    return missing(f"{name} is missing: install postgresql")


class Postgres(Service):
    """With PostgreSQL's default durability: every commit is synced to disk."""

    stop_signal = signal.SIGINT
    """A fast shutdown, which does not wait for clients to leave."""

    def __init__(self, folder):
        super().__init__(folder)
        self._cluster = self._borrowed = None
        self._numbers = itertools.count(1)

    def __exit__(self, *error):
        self.stop()
        if self._borrowed:
            shutil.rmtree(self._borrowed)

    @property
    def url(self):
        return self._url_of("postgres")

    def new_database(self, like=None):
        """The URL of an empty database, or of a copy of the one at the URL `like`, which nobody may be using."""
        name = f"spiderhub_{next(self._numbers)}"
        with psycopg.connect(self.url, autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {like.rpartition('/')[2] if like else 'template1'}")
        return self._url_of(name)

    def _url_of(self, name):
        return f"postgres://postgres@127.0.0.1:{self.port}/{name}"

    def _command(self):
        self._cluster = self._cluster or self._make_cluster()
        settings = ["listen_addresses=127.0.0.1", f"port={self.port}", "unix_socket_directories="]
        return [postgres_program("postgres"), "-D", self._cluster, *(f"--{setting}" for setting in settings)]

    def _make_cluster(self):
        initdb, home = postgres_program("initdb"), self.folder
        if os.geteuid() == 0:
            # PostgreSQL will not run as root, and its own user cannot reach into root's private folders.
            home = self._borrowed = Path(tempfile.mkdtemp(prefix="spiderhub-postgres-"))
            shutil.chown(home, "postgres")
            self._options = {"cwd": home, "user": "postgres", "group": "postgres", "extra_groups": []}
        cluster = home / f"cluster-{self.port}"
        arguments = ["--username=postgres", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync"]
        made = subprocess.run([initdb, *arguments, cluster], capture_output=True, text=True, **self._options)
        assert made.returncode == 0, made.stderr
        return cluster

    def _answers(self):
        with suppress(psycopg.OperationalError), psycopg.connect(self.url):
            return True


class PgBouncer(Service):
    """In transaction mode, in front of every database of `postgres`."""

    CONNECTIONS = 2

    def __init__(self, folder, postgres):
        super().__init__(folder)
        self._postgres = postgres

    def in_front_of(self, url):
        return url.replace(f":{self._postgres.port}/", f":{self.port}/")

    def _command(self):
        pgbouncer = program("pgbouncer", "/usr/sbin/pgbouncer", install="pgbouncer")
        (self.folder / "pgbouncer.ini").write_text(
            f"[databases]\n* = host=127.0.0.1 port={self._postgres.port} user=postgres\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {self.port}\nunix_socket_dir =\nauth_type = any\n"
            f"pool_mode = transaction\ndefault_pool_size = {self.CONNECTIONS}\n"
            # By default it reuses the last connection, which would hide a reliance on the session.
            "server_round_robin = 1\n"
        )
        # It will not run as root.
        return [pgbouncer, *(["--user", "postgres"] if os.geteuid() == 0 else []), "pgbouncer.ini"]

    def _answers(self):
        return is_listening(self.port)
