"""What `serve` and `worker` share: where they listen, whom they may run beside, and how they end."""

import os
import socket
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.files import locks
from django.core.management.base import CommandError
from django.db import connection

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
def alone_on_sqlite() -> Iterator[None]:
    """The lock is the system's, which frees it however the process ends."""
    if connection.vendor != "sqlite":
        yield
        return
    with (settings.DATA / "serve.lock").open("a") as file:
        deadline = time.monotonic() + HANDOVER_SECONDS
        while not locks.lock(file, locks.LOCK_EX | locks.LOCK_NB):
            if time.monotonic() > deadline:
                raise CommandError(
                    f"Another SpiderHub is already serving the SQLite database in {settings.DATA}, and two would not"
                    " hear of each other's games. Stop it first, or set SPIDERHUB_DATA to another folder for a second"
                    " site. To run one site in several processes, set DATABASE_URL and REDIS_URL."
                )
            time.sleep(0.1)
        yield


def exit_soon() -> None:
    """The thread of a request that was cut off waits for ever on the stopped event loop, and Python waits for it."""
    timer = threading.Timer(EXIT_SECONDS, os._exit, [0])
    timer.daemon = True
    timer.start()
