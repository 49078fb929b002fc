"""From `spiderhub serve` on empty storage to cards, and memory at rest: ``python -m benchmarks.startup``."""

import time

from benchmarks.report import print_side_by_side
from benchmarks.sites import STORAGES, resident_bytes, site
from game.cards import SUIT_COUNTS
from tests.server import Bot, ask, reply
from tests.system.observing import metric

MOST_SECONDS = 600
QUIET_SECONDS = 12
IDLE_SECONDS = 60
"""After this, the processes that have nothing to do end."""


def first_casual_deal(storage: str) -> dict[str, str]:
    """Asked for as soon as the server listens, while it is proving the dailies."""
    with site(storage, SPIDERHUB_PREPARE_AHEAD="on") as server, server:
        bot = Bot(server.url)
        began = time.perf_counter()
        bot.get("/api/casual/deals?suits=4").raise_for_status()
        first = time.perf_counter()
        for suits in SUIT_COUNTS:
            while bot.get(f"/api/casual/deals?suits={suits}&count=20").status_code == 503:
                pass
        return {
            "An empty site offers a casual deal, of four suits": f"{first - began:.1f} s",
            "An empty site offers 20 of each suit count": f"{time.perf_counter() - began:.0f} s",
        }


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
            time.sleep(IDLE_SECONDS + 15)
            megabytes = resident_bytes(server, with_children=True) / 1e6
            return {
                "Start to a playable one-suit daily": f"{playable - began:.1f} s",
                "Start to every deal ahead prepared": f"{busy_at - began:.0f} s",
                "Memory at rest, with the solver processes": f"{megabytes:.0f} MB",
            }


if __name__ == "__main__":
    print_side_by_side({storage: first_casual_deal(storage) | measure(storage) for storage in STORAGES})
