import asyncio
import signal
import socket
import threading
from collections.abc import Iterable
from socketserver import ThreadingMixIn
from typing import Any
from wsgiref.simple_server import WSGIRequestHandler, WSGIServer

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import connection

from spiderhub.operations import jobs, running
from spiderhub.realtime.pubsub import COALESCE_SECONDS


class Command(BaseCommand):
    help = "Do the background jobs of a site whose servers run with --no-jobs. Any number may run."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="the address for --port (default: 127.0.0.1)")
        parser.add_argument("--port", type=int, help="answer /healthz, /readyz and /metrics here (default: nowhere)")

    def handle(self, *args: Any, host: str, port: int | None, **options: Any) -> None:
        if connection.vendor != "postgresql" or not settings.REDIS_URL:
            raise CommandError(
                "A worker needs PostgreSQL and Redis: set DATABASE_URL and REDIS_URL as the servers have them."
                " Without those, plain `spiderhub serve` does the jobs itself."
            )
        interface = running.interface_for(host, port or 0)
        with running.as_part_of_the_site():
            try:
                probes = "" if port is None else f" Its probes are at {_answer_probes(interface, port)}"
            except OSError as error:
                raise running.cannot_listen(host, port or 0, error) from None
            asyncio.run(self._work(f"SpiderHub's worker is running.{probes}"))

    async def _work(self, greeting: str) -> None:
        stopping, loop = asyncio.Event(), asyncio.get_running_loop()
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stopping.set))
        jobs.start(serving=False, working=True)
        self.stdout.write(greeting)
        self.stdout.flush()
        await stopping.wait()
        await asyncio.to_thread(jobs.stop)
        # For the last notifications to go out.
        await asyncio.sleep(2 * COALESCE_SECONDS)


def _answer_probes(interface: str, port: int) -> str:
    """Gives their address."""
    site = WSGIHandler()

    def probes_only(environ: Any, start_response: Any) -> Iterable[bytes]:
        if environ["PATH_INFO"].rstrip("/") in ("/healthz", "/readyz", "/metrics"):
            return site(environ, start_response)
        start_response("404 Not Found", [])
        return []

    class Server(ThreadingMixIn, WSGIServer):
        address_family = socket.AF_INET6 if ":" in interface else socket.AF_INET
        daemon_threads = True

        def handle_error(self, *args: Any) -> None:
            """A probe that hangs up is no fault, and its traceback would not be JSON."""

    server = Server((interface, port), _Unlogged)
    server.set_app(probes_only)
    threading.Thread(target=server.serve_forever, name="probes", daemon=True).start()
    return running.address_of(interface, server.server_port)


class _Unlogged(WSGIRequestHandler):
    def log_message(self, *args: Any) -> None:
        pass
