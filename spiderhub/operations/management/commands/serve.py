import gc
import logging
import sys
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandParser

from spiderhub.operations import jobs, running

logger = logging.getLogger(__name__)

SWITCH_SECONDS = 0.0005
"""A move gives up the GIL about thirty times on its way to the disk. Beside a busy page, Python's own 5 ms for each
would add up to 150."""


class Command(BaseCommand):
    help = "Prepare storage, run the server and print its address."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="the address to listen on (default: 127.0.0.1)")
        parser.add_argument("--port", type=int, default=8000, help="0 takes any free port (default: 8000)")
        parser.add_argument("--no-jobs", action="store_true", help="leave the background jobs to `spiderhub worker`")

    def handle(self, *args: Any, host: str, port: int, no_jobs: bool, **options: Any) -> None:
        interface = running.interface_for(host, port)

        def on_listening(bound: int) -> None:
            jobs.start(serving=True, working=not no_jobs)
            self.stdout.write(f"SpiderHub is at {running.address_of(interface, bound)}")
            self.stdout.flush()

        with running.as_part_of_the_site():
            if no_jobs and not settings.REDIS_URL:
                logger.warning("With --no-jobs and no REDIS_URL, no worker can join: nothing will do the jobs")
            _allow_many_sockets()

            # Importing Daphne installs Twisted's reactor, which no other command wants.
            from spiderhub.asgi import application
            from spiderhub.server.launcher import Launcher

            # What is loaded by now lives as long as the process, so no garbage collection need look at it.
            gc.freeze()
            sys.setswitchinterval(SWITCH_SECONDS)
            try:
                Launcher(application, interface, port, on_listening).run()
            except OSError as error:
                raise running.cannot_listen(host, port, error) from None
            jobs.stop()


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
