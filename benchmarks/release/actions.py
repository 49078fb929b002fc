"""Checked, durable actions a second, over the first 100 of each game."""

import asyncio
from contextlib import ExitStack
from pathlib import Path
from statistics import median

import aiohttp

from benchmarks.guests import Line, busy, guests, seat
from benchmarks.sites import site, yardsticks_beside
from tests.server import Bot, Server

DEAL = {"suits": 2, "daily": "today"}
SOCKETS, ACTIONS, ROUNDS = 100, 100, 3
YARDSTICK_ACTIONS = {"textbook": 10, "echo": 40}


async def compare(storage: str, codes: list[Path], scale: float) -> list[dict[str, str]]:
    """They take turns, so that a slow spell of the machine falls on all. The yardsticks use the first one's rows."""
    sockets = round(SOCKETS * scale)
    with ExitStack() as stack:
        servers = [stack.enter_context(stack.enter_context(site(storage, code))) for code in codes]
        games = [Bot(server.url).start(**DEAL) for server in servers]
        lines = [server.winning_line(game["deal"]["id"]) for server, game in zip(servers, games, strict=True)]
        other = stack.enter_context(yardsticks_beside(servers[0]))
        rounds = [await _round(servers, other, lines, sockets) for _ in range(ROUNDS)]
    textbook, echo, *ours = ([each[column] for each in rounds] for column in range(len(rounds[0])))

    def multiple(rates: list[float], yardstick: list[float]) -> str:
        ratios = [rate / beside for rate, beside in zip(rates, yardstick, strict=True)]
        return f"{median(ratios):.1f}× {median(yardstick):,.0f} (rounds: {min(ratios):.1f} to {max(ratios):.1f}×)"

    return [
        {
            f"Actions a second from {sockets} sockets, over each game's first {ACTIONS}": f"{median(rates):,.0f}",
            "Beside a textbook consumer": multiple(rates, textbook),
            "Beside a plain echo": multiple(rates, echo),
        }
        for rates in ours
    ]


async def _round(servers: list[Server], other: Server, lines: list[Line], sockets: int) -> list[float]:
    """The rates of the yardsticks, and then of each server."""
    yardsticks, ours = [], []
    for server, line in zip(servers, lines, strict=True):
        async with guests(server.url, sockets, **DEAL) as everyone, aiohttp.ClientSession() as plain:
            await seat(everyone)
            ours.append((await busy(server, everyone, line, ACTIONS))[0])
            for name, actions in YARDSTICK_ACTIONS.items() if server is servers[0] else ():
                await asyncio.gather(*(guest.socket.close() for guest in everyone))
                for guest in everyone:
                    guest.socket = await plain.ws_connect(f"{other.url}/{name}/{guest.game['id']}")
                yardsticks.append((await busy(other, everyone, line, actions))[0])
    return [*yardsticks, *ours]
