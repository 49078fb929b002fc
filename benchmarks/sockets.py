"""The game socket under load, in one process: ``python -m benchmarks.sockets``."""

import asyncio
import itertools
import random
import time

from benchmarks.guests import Guest, Line, guests, seat
from benchmarks.report import percentile, print_side_by_side
from benchmarks.sites import STORAGES, resident_bytes, site
from tests.server import Bot, Server

DEAL = {"suits": 2, "daily": "today"}
OPEN_GAMES, THINKING_SECONDS, ACTIONS_EACH = 2000, 2, 15


async def many_open(server: Server, line: Line) -> dict[str, str]:
    waits: list[float] = []

    async def play(guest: Guest) -> None:
        due = time.perf_counter() + random.uniform(0, THINKING_SECONDS)
        for _ in range(ACTIONS_EACH):
            await asyncio.sleep(due - time.perf_counter())
            await guest.act(line)
            # From when it was due, so that a stall counts against every action that it held up.
            waits.append(1000 * (time.perf_counter() - due))
            due += THINKING_SECONDS

    async def keep_proving(guest: Guest) -> None:
        for number in itertools.count():
            await guest.start(suits=4, seed=f"proved under load {number}")

    before = resident_bytes(server)
    async with guests(server.url, OPEN_GAMES + 1, **DEAL) as (prover, *everyone):
        await seat(everyone)
        proving = asyncio.create_task(keep_proving(prover))
        await asyncio.gather(*map(play, everyone))
        if proving.done():
            proving.result()
        proving.cancel()
        each = (resident_bytes(server) - before) / OPEN_GAMES / 1000
    return {
        "2,000 sockets while proving: median": f"{percentile(waits, 0.5):.0f} ms",
        "2,000 sockets while proving: 99th percentile": f"{percentile(waits, 0.99):.0f} ms",
        "2,000 sockets while proving: slowest": f"{max(waits):.0f} ms",
        "Memory for each open game": f"{each:.0f} kB",
    }


async def measure(storage: str) -> dict[str, str]:
    with site(storage) as server, server:
        return await many_open(server, server.winning_line(Bot(server.url).start(**DEAL)["deal"]["id"]))


if __name__ == "__main__":
    print_side_by_side({storage: asyncio.run(measure(storage)) for storage in STORAGES})
