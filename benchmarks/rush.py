"""Midnight: new guests start one daily at random moments of a minute. ``python -m benchmarks.rush``.

Each loads the home page, starts the game, loads its page and opens its socket. On SQLite, each also fetches
every script and style that those pages name or import, as where no proxy sends them.
"""

import asyncio
import random
import re
import time
from urllib.parse import urljoin

from benchmarks.guests import Guest
from benchmarks.report import percentile, print_side_by_side
from benchmarks.sites import STORAGES, cpu_seconds, site
from tests.server import Bot

GUESTS, SECONDS = 1000, 60
DEAL = {"suits": 1, "daily": "today"}


_NAMED = re.compile(r'(?:href|src)="(/static/[^"#]+\.(?:js|css|svg))["#]')
_IMPORTED = re.compile(r'(?:from|^import) "(\.[^"]+\.js)"', re.MULTILINE)


async def load(guest: Guest, path: str, cached: set[str] | None) -> None:
    """Fetch a page or a file, and then whatever it names that is not `cached`."""
    text = await guest.get(path)
    if cached is not None:
        files = {*_NAMED.findall(text), *(urljoin(path, name) for name in _IMPORTED.findall(text))} - cached
        cached |= files
        await asyncio.gather(*(load(guest, file, cached) for file in files))


async def visit(url: str, delay: float, with_files: bool) -> float:
    """Milliseconds from pressing Play on the home page to holding the cards."""
    await asyncio.sleep(delay)
    guest, cached = Guest(url), set[str]() if with_files else None
    async with guest.web:
        await load(guest, "/", cached)
        pressed = time.perf_counter()
        await guest.start(**DEAL)
        await load(guest, guest.game["url"], cached)
        await guest.sit()
        return 1000 * (time.perf_counter() - pressed)


async def measure(storage: str, with_files: bool) -> dict[str, str]:
    with site(storage) as server, server:
        Bot(server.url).start(**DEAL)
        cpu = cpu_seconds(server)
        dice = random.Random(0)
        visits = (visit(server.url, dice.uniform(0, SECONDS), with_files) for _ in range(GUESTS))
        waits = [wait for wait in await asyncio.gather(*visits, return_exceptions=True) if isinstance(wait, float)]
        return {
            "Errors among 1,000 new guests in a minute": str(GUESTS - len(waits)),
            "Play to cards: median": f"{percentile(waits, 0.5):,.0f} ms",
            "Play to cards: 99th percentile": f"{percentile(waits, 0.99):,.0f} ms",
            "The server's CPU for a guest": f"{1000 * (cpu_seconds(server) - cpu) / GUESTS:.0f} ms",
        }


if __name__ == "__main__":
    # One process sends its own files, and a site on PostgreSQL has a proxy for them.
    runs = {"SQLite, with files": (STORAGES[0], True), STORAGES[1]: (STORAGES[1], False)}
    print_side_by_side({name: asyncio.run(measure(*run)) for name, run in runs.items()})
