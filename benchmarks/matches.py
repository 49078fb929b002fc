"""100 visitors ask one server for a match at once: ``python -m benchmarks.matches``.

Each does what a browser does: it asks, waits on the match's page if it has no rival yet, and goes to its table.
The stock of deals is full. On SQLite a second rush then finds it empty, so each deal is proved while its players wait.
"""

import asyncio
import json
import re
import time
from typing import Any

import aiohttp

from benchmarks.guests import Guest
from benchmarks.report import percentile, print_side_by_side
from benchmarks.sites import STORAGES, cpu_seconds, site
from tests.server import PATIENCE, Server

PLAYERS = 100

_STATE = re.compile(r'<script id="state" type="application/json">(.*?)</script>')


async def ask(guest: Guest) -> Any:
    """As the page does, it asks again while the deal is being proved."""
    for _ in range(10):
        try:
            return await guest.post("/api/matches", suits=1, again=True)
        except aiohttp.ClientResponseError as error:
            if error.status != 503:
                raise
        await asyncio.sleep(1)
    raise RuntimeError("A player was given no match.")


async def wait_for_a_rival(guest: Guest) -> dict[str, Any]:
    match: dict[str, Any] = await ask(guest)
    if match["starts_in_ms"] is None:
        match = json.loads(_STATE.findall(await guest.get(match["url"]))[0])
    if match["starts_in_ms"] is None:
        async with guest.web.ws_connect(match["socket"], origin=guest.url) as socket:
            while match["starts_in_ms"] is None:
                match = await socket.receive_json(timeout=PATIENCE)
    return match


async def play(guest: Guest) -> tuple[float, bool]:
    """The seconds until they have cards, and whether their rival is a house bot."""
    began = time.perf_counter()
    match = await wait_for_a_rival(guest)
    game = next(entry["game"] for entry in match["entries"] if entry["you"])
    await guest.get(f"/games/{game}/")
    guest.socket = await guest.web.ws_connect(f"/ws/games/{game}", origin=guest.url)
    await guest.web.ws_connect(f"{match['socket']}?view=table", origin=guest.url)
    while (await guest.socket.receive_json(timeout=PATIENCE))["type"] != "state":
        continue
    return time.perf_counter() - began, any(entry["bot"] for entry in match["entries"])


async def rush(server: Server, players: int = PLAYERS) -> dict[str, str]:
    guests = [Guest(server.url) for _ in range(players)]
    for guest in guests:
        await guest.get("/api/me")
    cpu = cpu_seconds(server)
    waits, bots = zip(*await asyncio.gather(*map(play, guests)), strict=True)
    cpu = cpu_seconds(server) - cpu
    for guest in guests:
        await guest.web.close()
    return {
        f"{players} ask for a match at once: the last has cards after": f"{max(waits):.1f} s",
        "The median, with the countdown of 3 s": f"{percentile(waits, 0.5):.1f} s",
        "Given a house bot": str(sum(bots)),
        "The server's CPU for each": f"{1000 * cpu / players:.0f} ms",
    }


def measure(storage: str) -> dict[str, dict[str, str]]:
    with site(storage) as server, server:
        server.python("from benchmarks.filling import stock_for_matches; stock_for_matches()")
        rushes = [storage, f"{storage}, out of stock"] if storage == "SQLite" else [storage]
        return {name: asyncio.run(rush(server)) for name in rushes}


if __name__ == "__main__":
    print_side_by_side({name: column for storage in STORAGES for name, column in measure(storage).items()})
