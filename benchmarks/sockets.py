"""The game socket under load, on one worker: ``python -m benchmarks.sockets``."""

import asyncio
import itertools
import random
import time
from statistics import median
from typing import Any

import aiohttp

from benchmarks.guests import Guest, guests, seat
from benchmarks.report import percentile, print_side_by_side
from benchmarks.sites import STORAGES, cpu_seconds, fill_board, resident_bytes, site, stored_bytes, yardsticks_beside
from tests.server import Bot, Server
from tests.system.observing import query

DEAL = {"suits": 2, "daily": "today"}
BUSY_SOCKETS, ROUNDS = 100, 5
OPEN_GAMES, THINKING_SECONDS, ACTIONS_EACH = 2000, 2, 50

Line = list[list[Any]]


async def busy(server: Server, everyone: list[Guest], line: Line, actions: int) -> tuple[float, float]:
    """Each sends its next action as soon as the last is answered. Gives actions a second, and the worker's µs each."""

    async def play(guest: Guest) -> None:
        for _ in range(actions):
            await guest.act(line)

    began, cpu, total = time.perf_counter(), cpu_seconds(server), actions * len(everyone)
    await asyncio.gather(*map(play, everyone))
    return total / (time.perf_counter() - began), 1e6 * (cpu_seconds(server) - cpu) / total


async def throughput(server: Server, line: Line) -> dict[str, str]:
    """The three consumers take turns, so that a slow spell of the machine falls on all of them."""
    rates: dict[str, list[float]] = {"ours": [], "textbook": [], "echo": []}
    async with guests(server.url, BUSY_SOCKETS, **DEAL) as everyone, aiohttp.ClientSession() as plain:
        with yardsticks_beside(server) as other:
            for name in [*rates] * ROUNDS:
                for guest in everyone:
                    if name == "ours":
                        await guest.sit()
                    else:
                        guest.socket = await plain.ws_connect(f"{other.url}/{name}/{guest.game['id']}")
                rates[name].append((await busy(server, everyone, line, 25 if name == "textbook" else 150))[0])
                await asyncio.gather(*(guest.socket.close() for guest in everyone))
    ours, textbook, echo = map(median, rates.values())
    return {
        "Actions a second from 100 busy sockets": f"{ours:,.0f}",
        "A textbook consumer's": f"{textbook:,.0f} (ours is {ours / textbook:.1f}×)",
        "A plain echo's": f"{echo:,.0f} (ours is {ours / echo:.1f}×)",
    }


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
        line, empty = server.winning_line(deal_id), stored_bytes(server)
        figures = await throughput(server, line) | await many_open(server, line)
        [(actions,)] = query(server, "SELECT count(*) FROM play_step")
        figures["Storage for each action"] = f"{(stored_bytes(server) - empty) / actions:.0f} bytes"
        return figures | await growth(server, line, deal_id)


if __name__ == "__main__":
    print_side_by_side({storage: asyncio.run(measure(storage)) for storage in STORAGES})
