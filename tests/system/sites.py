"""Several processes that make one site."""

import sys
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

from tests.server import Bot, Server
from tests.system.caddy import COMPOSE, Caddy
from tests.system.crowd import SEED
from tests.system.notifications import notifications_cross
from tests.system.observing import METRICS_TOKEN
from tests.system.services import Postgres, Redis

# Live pages and jobs also look for themselves every few seconds, which would hide it if no news reached them.
_WITHOUT_POLLING = """
import os, django
os.environ["DJANGO_SETTINGS_MODULE"] = "spiderhub.settings"
django.setup()
from spiderhub.cli import main
from spiderhub.routing import BoardSocket, ChallengeSocket
from spiderhub.operations.jobs import JOBS
for thread in ("bots", "analysis"):
    JOBS[thread] = [job._replace(every=3600) for job in JOBS[thread]]
BoardSocket.refresh_seconds = ChallengeSocket.refresh_seconds = 3600
main()
"""


@contextmanager
def started(*processes):
    with ExitStack() as stack:
        for process in processes:
            stack.callback(process.stop)
            process.launch()
        yield [process.wait() for process in processes]


def started_together(count, data, **settings):
    return started(*(Server(data, **settings) for _ in range(count)))


def started_as_in_compose(data, **settings):
    """Pages, sockets and a worker, each with its service's command, but on loopback."""
    commands = (COMPOSE["services"][name]["command"] for name in ("pages", "sockets", "worker"))
    return started(*(Server(data, command=words[1 : words.index("--host")], **settings) for words in commands))


@dataclass
class Site:
    """The layout of docker-compose.yml, over https and with the rate limits on."""

    postgres: Postgres
    redis: Redis
    caddy: Caddy
    servers: list[Server]
    """For pages, and for sockets."""
    worker: Server

    @classmethod
    @contextmanager
    def running(cls, folder, postgres):
        caddy = Caddy(folder / "caddy")
        with Redis(folder / "redis") as redis:
            settings = {
                "program": (sys.executable, "-c", _WITHOUT_POLLING),
                "DATABASE_URL": postgres.new_database(),
                "REDIS_URL": redis.url,
                "EMAIL_URL": "dummymail://",
                "SPIDERHUB_URL": caddy.url,
                "SPIDERHUB_PROXIES": "127.0.0.1",
                "SPIDERHUB_RATE_LIMITS": "on",
                "SPIDERHUB_METRICS_TOKEN": METRICS_TOKEN,
            }
            with started_as_in_compose(folder / "data", **settings) as (*servers, worker):
                caddy.pages, caddy.sockets = servers
                with caddy:
                    yield cls(postgres, redis, caddy, servers, worker)

    @property
    def url(self):
        return self.caddy.url

    @property
    def processes(self):
        return [*self.servers, self.worker]

    def mend(self):
        """Start whatever a test has left stopped."""
        self.postgres.start()
        self.redis.start()
        for each in self.processes:
            if not each.process:
                each.start()

    def is_live(self):
        """Whether news goes both ways between the servers, once it has had time to."""
        bot = Bot(self.url)
        game = bot.start(suits=1, seed=SEED)
        return notifications_cross(bot, game, *self.servers) and notifications_cross(bot, game, *reversed(self.servers))
