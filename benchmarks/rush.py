"""Midnight: new guests start one daily at random moments of a minute. ``python -m benchmarks.rush``.

Each has an empty cache, and fetches the home page and the game page with every script and style that they name.
"""

import asyncio
import random
import re
import time

from benchmarks.guests import Guest
from benchmarks.report import percentile, print_side_by_side
from benchmarks.sites import STORAGES, cpu_seconds, site
from tests.server import Bot

GUESTS, SECONDS = 1000, 60
DEAL = {"suits": 1, "daily": "today"}


async def load(guest: Guest, path: str, cached: set[str]) -> None:
    files = set(re.findall(r'(?:href|src)="(/static/[^"]+\.(?:js|css|svg))"', await guest.get(path))) - cached
    cached |= files
    await asyncio.gather(*map(guest.get, files))


async def visit(url: str, delay: float) -> float:
    """Milliseconds from asking for the home page to holding the cards."""
    due = time.perf_counter() + delay
    await asyncio.sleep(delay)
    guest, cached = Guest(url), set[str]()
    async with guest.web:
        await load(guest, "/", cached)
        await guest.start(**DEAL)
        await load(guest, guest.game["url"], cached)
        await guest.sit()
        return 1000 * (time.perf_counter() - due)


async def measure(storage: str) -> dict[str, str]:
    with site(storage) as server, server:
        Bot(server.url).start(**DEAL)
        dice, cpu = random.Random(0), cpu_seconds(server)
        visits = (visit(server.url, dice.uniform(0, SECONDS)) for _ in range(GUESTS))
        waits = [wait for wait in await asyncio.gather(*visits, return_exceptions=True) if isinstance(wait, float)]
        return {
            "Errors among 1,000 new guests in a minute": str(GUESTS - len(waits)),
            "Home page to cards: median": f"{percentile(waits, 0.5):,.0f} ms",
            "Home page to cards: 99th percentile": f"{percentile(waits, 0.99):,.0f} ms",
            "CPU for each new guest": f"{1000 * (cpu_seconds(server) - cpu) / GUESTS:.0f} ms",
        }


if __name__ == "__main__":
    print_side_by_side({storage: asyncio.run(measure(storage)) for storage in STORAGES})
