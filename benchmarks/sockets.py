"""The game socket under load, on one worker: ``python -m benchmarks.sockets``."""

import asyncio
import itertools
import random
import time

from benchmarks.guests import Guest, Line, busy, guests, seat
from benchmarks.report import percentile, print_side_by_side
from benchmarks.sites import STORAGES, fill_board, resident_bytes, site
from tests.server import Bot, Server

DEAL = {"suits": 2, "daily": "today"}
OPEN_GAMES, THINKING_SECONDS, ACTIONS_EACH = 2000, 2, 50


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


async def growth(server: Server, line: Line, deal_id: str) -> dict[str, str]:
    async def cost(sockets: int, *, after: int = 0) -> str:
        async with guests(server.url, sockets, **DEAL) as everyone:
            await seat(everyone)
            if after:
                await busy(server, everyone, line, after)
            return f"{(await busy(server, everyone, line, 200))[1]:.0f} µs"

    fill_board(server, deal_id, 1000)
    figures = {
        "CPU for each action: 50 sockets, 200 actions, 1,000 results": await cost(50),
        "With 500 sockets": await cost(500),
        "With games of 2,000 actions": await cost(50, after=1800),
    }
    fill_board(server, deal_id, 9000)
    return figures | {"With 10,000 results": await cost(50)}


async def measure(storage: str) -> dict[str, str]:
    with site(storage) as server, server:
        deal_id = Bot(server.url).start(**DEAL)["deal"]["id"]
        line = server.winning_line(deal_id)
        return await many_open(server, line) | await growth(server, line, deal_id)


if __name__ == "__main__":
    print_side_by_side({storage: asyncio.run(measure(storage)) for storage in STORAGES})
