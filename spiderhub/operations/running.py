"""What `serve` and `worker` share: where they listen, whom they may run beside, and how they end.

A process stops itself within seconds of finding that its database has been migrated past its code. Those of release 2.0
and earlier do not.
"""

import logging
import os
import signal
import socket
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.conf import settings
from django.core.files import locks
from django.core.management.base import CommandError
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from spiderhub.core.database import STORAGE_ERRORS
from spiderhub.operations import health, logs, migrating, processes, schema, site_settings
from spiderhub.operations.models import Process
from spiderhub.operations.scheduler import Job, Scheduler

logger = logging.getLogger(__name__)

EXIT_SECONDS = 2
HANDOVER_SECONDS = 3
"""How long a new server waits for the last one to finish stopping."""


def interface_for(host: str, port: int) -> str:
    if not 0 <= port <= 65535:
        raise CommandError("--port must be between 0 and 65535.")
    try:
        return str(min(socket.getaddrinfo(host.strip("[]"), None, type=socket.SOCK_STREAM))[4][0])
    except (OSError, UnicodeError):
        raise CommandError(f"--host {host} is not an address of this machine.") from None


def address_of(interface: str, port: int) -> str:
    shown = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(interface, interface)
    return f"http://{f'[{shown}]' if ':' in shown else shown}:{port}/"


def cannot_listen(host: str, port: int, error: OSError) -> CommandError:
    return CommandError(f"Cannot listen on {host} port {port}: {error.strerror}. Choose another with --host or --port.")


@contextmanager
def as_part_of_the_site() -> Iterator[None]:
    """Migrate, refuse to run in disagreement with the site, and end the process soon after the block."""
    logs.capture_the_rest()
    with _alone_on_sqlite(
        f"Another SpiderHub is already serving the SQLite database in {settings.DATA}, and two would not hear of each"
        " other's games. Stop it first, or set SPIDERHUB_DATA to another folder for a second site. To run one site in"
        " several processes, set DATABASE_URL and REDIS_URL."
    ):
        migrating.prepare()
        _require_durability()
        site_settings.require_agreement()
        if connection.vendor == "postgresql" and not health.is_read_only():
            processes.join()
        connection.close()
        outdated = threading.Event()
        watch = Scheduler("watch", [Job("watch", lambda: _watch(outdated), every=processes.RENEWAL_SECONDS)])
        watch.start()
        try:
            yield
            _exit_soon(int(outdated.is_set()))
        finally:
            watch.stop()
            watch.join(EXIT_SECONDS / 2)
            if connection.vendor == "postgresql":
                with suppress(*STORAGE_ERRORS):
                    processes.leave()
    if outdated.is_set():
        sys.exit(1)


@contextmanager
def site_stopped() -> Iterator[None]:
    """For a command that changes what a running process relies on."""
    with _alone_on_sqlite("The site is running. Stop its server first."):
        has_rows = (
            connection.vendor == "postgresql" and Process._meta.db_table in connection.introspection.table_names()
        )
        if has_rows and (alive := processes.first_alive(Process.objects.all())):
            raise CommandError(f"The site is running ({alive}). Stop every server and worker first.")
        yield


def _require_durability() -> None:
    if connection.vendor != "postgresql":
        return
    if health.setting("fsync") == "off":
        raise CommandError(
            "PostgreSQL has fsync off, so a power cut could lose or damage the whole database. Set fsync = on in"
            " postgresql.conf, or wherever it was turned off, and restart PostgreSQL."
        )
    if health.setting("synchronous_commit") == "off":
        logger.warning("PostgreSQL has synchronous_commit off, so a crash can lose moves that were acknowledged")


def _watch(outdated: threading.Event) -> None:
    """The other jobs and the pages already report a database that is away."""
    with suppress(*STORAGE_ERRORS):
        applied = MigrationRecorder.Migration.objects.values_list("app", "name")
        if (problem := schema.newer_than_code(applied)) and not outdated.is_set():
            logger.warning("Stopping. %s", problem)
            outdated.set()
            os.kill(os.getpid(), signal.SIGTERM)
        if connection.vendor == "postgresql":
            processes.renew()


@contextmanager
def _alone_on_sqlite(refusal: str) -> Iterator[None]:
    """The lock is the system's, which frees it however the process ends."""
    if connection.vendor != "sqlite":
        yield
        return
    with (settings.DATA / "serve.lock").open("a") as file:
        deadline = time.monotonic() + HANDOVER_SECONDS
        while not locks.lock(file, locks.LOCK_EX | locks.LOCK_NB):
            if time.monotonic() > deadline:
                raise CommandError(refusal)
            time.sleep(0.1)
        yield


def _exit_soon(status: int) -> None:
    """The thread of a request that was cut off waits for ever on the stopped event loop, and Python waits for it."""
    timer = threading.Timer(EXIT_SECONDS, os._exit, [status])
    timer.daemon = True
    timer.start()
