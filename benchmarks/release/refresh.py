"""What one refresh of a full challenge costs the worker, when every seat is watching."""

import asyncio
import json
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any

from aiohttp import ClientWebSocketResponse

import game as rules
from benchmarks.guests import Guest, Line, guests, seat
from benchmarks.sites import cpu_seconds, site
from tests.server import PATIENCE, Bot, Server
from tests.system.observing import metric

SEATS, REFRESHES = 200, 10
REST_SECONDS = 0.3
"""About how long a live page rests between refreshes. The moves are paced alike when nobody watches."""


async def compare(storage: str, codes: list[Path], scale: float) -> list[dict[str, str]]:
    return [await measure(storage, code, round(SEATS * scale)) for code in codes]


async def measure(storage: str, code: Path, seats: int) -> dict[str, str]:
    with site(storage, code) as server, server:
        host = Bot(server.url)
        challenge = host.post("/api/challenges", {"suits": 1, "seats": seats}).raise_for_status().json()
        record = json.loads(server.run("deal", "--id", challenge["deal"]["id"]).stdout)
        line, gains = record["actions"], _gains(record)
        async with guests(server.url, seats, [host.cookies], challenge=challenge["code"]) as everyone:
            await seat(everyone[:2])
            path = challenge["socket"]
            kind, tables = await _watch(server, everyone, f"{path}?view=table", line, gains[: REFRESHES + 1])
            pages = tables
            # The release sends a table the whole message, which has then been measured already.
            if kind != "challenge":
                _, pages = await _watch(server, everyone, path, line, gains[REFRESHES + 1 : 2 * REFRESHES + 2])
    return {
        f"One refresh of a challenge with {seats} seats, for {seats} tables": tables,
        f"For {seats} watchers of the whole message": pages,
    }


def _gains(record: dict[str, Any]) -> list[int]:
    """Each `seq` at which the winning line has turned a card or made a run, which is all that a table shows."""
    actions = map(rules.action_from_json, record["actions"])
    games = accumulate(actions, rules.Game.apply, initial=rules.Game.start(record["deck"]))
    return [after.seq for before, after in pairwise(games) if after.best > before.best]


async def _watch(server: Server, everyone: list[Guest], path: str, line: Line, gains: list[int]) -> tuple[str, str]:
    """The type of message that `path` sends, and the cost of a refresh. The first gain only warms up."""
    leader, follower = everyone[:2]
    watchers = [await guest.web.ws_connect(path, origin=server.url) for guest in everyone]
    kind = json.loads((await _hear(watchers))[0])["type"]
    await _play_to(leader, line, gains[0])
    await _hear(watchers)

    loads, cpu, sent = metric(server, "feed_loads_total"), cpu_seconds(server), 0
    for seq in gains[1:]:
        await _play_to(leader, line, seq)
        sent += sum(map(len, await _hear(watchers)))
    watched = cpu_seconds(server) - cpu
    loads = metric(server, "feed_loads_total") - loads
    await asyncio.gather(*(watcher.close() for watcher in watchers))

    await _play_to(follower, line, gains[0])
    await asyncio.sleep(REST_SECONDS)
    cpu = cpu_seconds(server)
    for seq in gains[1:]:
        await _play_to(follower, line, seq)
        await asyncio.sleep(REST_SECONDS)
    each, changes = 1000 * (watched - (cpu_seconds(server) - cpu)) / loads, len(gains) - 1
    return kind, f"{each:.0f} ms of CPU, {sent / changes / 1000:,.0f} kB ({loads:.0f} loads for {changes} changes)"


async def _play_to(guest: Guest, line: Line, seq: int) -> None:
    while guest.seq < seq:
        await guest.act(line)


async def _hear(watchers: list[ClientWebSocketResponse[Any]]) -> list[str]:
    return await asyncio.gather(*(watcher.receive_str(timeout=PATIENCE) for watcher in watchers))
