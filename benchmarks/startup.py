"""From `spiderhub serve` on empty storage to cards, and memory at rest: ``python -m benchmarks.startup``."""

import time

from benchmarks.report import print_side_by_side
from benchmarks.sites import STORAGES, resident_bytes, site
from tests.server import Bot, ask, reply
from tests.system.observing import metric

MOST_SECONDS = 600
QUIET_SECONDS = 3


def measure(storage: str) -> dict[str, str]:
    with site(storage, SPIDERHUB_PREPARE_AHEAD="on") as server:
        began = time.perf_counter()
        with server:
            bot = Bot(server.url)
            with bot.open(bot.start(suits=1, daily="today")["socket"]) as socket:
                reply(socket)
                playable = busy_at = time.perf_counter()
                ask(socket, {"type": "hint"})
            while time.perf_counter() < min(busy_at + QUIET_SECONDS, began + MOST_SECONDS):
                time.sleep(0.2)
                if metric(server, "solver_jobs"):
                    busy_at = time.perf_counter()
            megabytes = resident_bytes(server, with_children=True) / 1e6
            return {
                "Start to a playable one-suit daily": f"{playable - began:.1f} s",
                "Start to every deal ahead prepared": f"{busy_at - began:.0f} s",
                "Memory at rest, with the solver processes": f"{megabytes:.0f} MB",
            }


if __name__ == "__main__":
    print_side_by_side({storage: measure(storage) for storage in STORAGES})
