import os
import socket
import sys
import threading
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from spiderhub.core import interpreter, process_pools
from spiderhub.operations import migrating
from spiderhub.server import background, garbage_collection, internals

EXIT_SECONDS = 2


class Command(BaseCommand):
    help = "Prepare storage, run the server and print its address."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="the address to listen on (default: 127.0.0.1)")
        parser.add_argument("--port", type=int, default=8000, help="0 takes any free port (default: 8000)")

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        if not 0 <= port <= 65535:
            raise CommandError("--port must be between 0 and 65535.")
        try:
            address = socket.getaddrinfo(host.strip("[]"), None, type=socket.SOCK_STREAM)
        except (OSError, UnicodeError):
            raise CommandError(f"--host {host} is not an address of this machine.") from None
        interface = str(min(address)[4][0])
        migrating.prepare()
        _allow_many_sockets()

        # Importing Daphne installs Twisted's reactor, which no other command wants.
        from spiderhub.asgi import application
        from spiderhub.server.launcher import Launcher

        internals.check()

        def on_listening(bound: int) -> None:
            shown = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(interface, interface)
            self.stdout.write(f"SpiderHub is at http://{f'[{shown}]' if ':' in shown else shown}:{bound}/")
            self.stdout.flush()
            background.start()

        launcher = Launcher(application, interface, port, on_listening)
        garbage_collection.install()
        sys.setswitchinterval(interpreter.SWITCH_SECONDS)
        launcher.run()
        process_pools.stop()
        if launcher.failure:
            reason = getattr(launcher.failure, "strerror", launcher.failure)
            raise CommandError(f"Cannot listen on {host} port {port}: {reason}. Choose another with --host or --port.")
        _exit_soon()


def _exit_soon() -> None:
    """The thread of a request that was cut off waits for ever on the stopped event loop, and Python waits for it."""
    timer = threading.Timer(EXIT_SECONDS, os._exit, [0])
    timer.daemon = True
    timer.start()


def _allow_many_sockets() -> None:
    """The usual soft limit of 1,024 open files would turn away the thousandth player."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 65_536 if hard == resource.RLIM_INFINITY else hard
        try:
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
        except (OSError, ValueError):
            return
