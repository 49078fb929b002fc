"""Several workers that make one site."""

import sys
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

from tests.server import Bot, Server
from tests.system.caddy import Caddy
from tests.system.crowd import SEED
from tests.system.notifications import notifications_cross
from tests.system.observing import METRICS_TOKEN
from tests.system.services import Postgres, Redis

# Live pages also look for themselves every few seconds, which would hide it if no news reached them.
_WITHOUT_POLLING = """
import os, django
os.environ["DJANGO_SETTINGS_MODULE"] = "spiderhub.settings"
django.setup()
from spiderhub.cli import main
from spiderhub.routing import BoardSocket, ChallengeSocket
BoardSocket.refresh_seconds = ChallengeSocket.refresh_seconds = 3600
main()
"""


@contextmanager
def started_together(count, data, **settings):
    workers = [Server(data, **settings) for _ in range(count)]
    with ExitStack() as stack:
        for worker in workers:
            stack.callback(worker.stop)
            worker.launch()
        yield [worker.wait() for worker in workers]


@dataclass
class Site:
    """The layout of docker-compose.yml, over https and with the rate limits on."""

    postgres: Postgres
    redis: Redis
    caddy: Caddy
    workers: list[Server]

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
            with started_together(2, folder / "data", **settings) as workers:
                caddy.workers = workers
                with caddy:
                    yield cls(postgres, redis, caddy, workers)

    @property
    def url(self):
        return self.caddy.url

    def mend(self):
        """Start whatever a test has left stopped."""
        self.postgres.start()
        self.redis.start()
        for worker in self.workers:
            if not worker.process:
                worker.start()

    def is_live(self):
        """Whether news goes both ways between the workers, once it has had time to."""
        bot = Bot(self.url)
        game = bot.start(suits=1, seed=SEED)
        return notifications_cross(bot, game, *self.workers) and notifications_cross(bot, game, *reversed(self.workers))
