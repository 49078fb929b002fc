"""A full tournament round on one worker: ``python -m benchmarks.tournaments``."""

import asyncio
import random
import time
from typing import Any

import aiohttp

from benchmarks.guests import Guest, Line, guests, seat
from benchmarks.report import percentile, print_side_by_side
from benchmarks.sites import STORAGES, site
from tests.server import Bot, Server

PLAYERS, THINKING_SECONDS, ACTIONS_EACH = 200, 2, 30


async def _listen(socket: aiohttp.ClientWebSocketResponse[Any]) -> None:
    async for _ in socket:
        pass


async def _play(guest: Guest, line: Line) -> list[float]:
    waits, due = [], time.perf_counter() + random.uniform(0, THINKING_SECONDS)
    for _ in range(ACTIONS_EACH):
        await asyncio.sleep(due - time.perf_counter())
        await guest.act(line)
        # From when it was due, so that a stall counts against every action that it held up.
        waits.append(1000 * (time.perf_counter() - due))
        due += THINKING_SECONDS
    return waits


async def measure(server: Server) -> dict[str, str]:
    """Each player has the three sockets that a round's table opens."""
    host, *others = bots = [Bot(server.url) for _ in range(PLAYERS)]
    terms = {"title": "Benchmark", "suits": 2, "rounds": 2, "minutes": 30}
    path = f"/api/tournaments/{host.post('/api/tournaments', terms).raise_for_status().json()['code']}"
    for bot in others:
        bot.post(f"{path}/join").raise_for_status()
    began = time.perf_counter()
    tournament = host.post(f"{path}/start").raise_for_status().json()
    starting = time.perf_counter() - began
    feeds = [tournament["socket"], f"/ws/challenges/{tournament['round']}?view=table"]
    async with guests(server.url, PLAYERS, [bot.cookies for bot in bots], challenge=tournament["round"]) as everyone:
        await seat(everyone)
        sockets = [await guest.web.ws_connect(feed, origin=server.url) for guest in everyone for feed in feeds]
        listening = [asyncio.create_task(_listen(socket)) for socket in sockets]
        line = server.winning_line(everyone[0].game["deal"]["id"])
        waits = [wait for each in await asyncio.gather(*(_play(guest, line) for guest in everyone)) for wait in each]
        if any(task.done() for task in listening):
            raise RuntimeError("A player lost sight of the standings.")
        for task in listening:
            task.cancel()
    return {
        "Starting a round of 200, with no deal in stock": f"{starting:.1f} s",
        "A move's answer: median": f"{percentile(waits, 0.5):.0f} ms",
        "A move's answer: 99th percentile": f"{percentile(waits, 0.99):.0f} ms",
    }


def measure_on(storage: str) -> dict[str, str]:
    with site(storage) as server, server:
        return asyncio.run(measure(server))


if __name__ == "__main__":
    print_side_by_side({storage: measure_on(storage) for storage in STORAGES})
