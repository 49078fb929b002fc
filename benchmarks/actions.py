"""Checked, durable actions a second, beside consumers written the usual way: ``python -m benchmarks.actions``."""

import asyncio
from statistics import median

import aiohttp

from benchmarks.guests import Line, busy, guests, seat
from benchmarks.report import print_side_by_side
from benchmarks.sites import STORAGES, site, yardsticks_beside
from tests.server import Bot, Server

DEAL = {"suits": 2, "daily": "today"}
SOCKETS, ACTIONS, ROUNDS = 100, 100, 3
YARDSTICK_ACTIONS = {"textbook": 10, "echo": 40}


async def measure(storage: str) -> dict[str, str]:
    """They take turns, so that a slow spell of the machine falls on all."""
    with site(storage) as server, server, yardsticks_beside(server) as other:
        line = server.winning_line(Bot(server.url).start(**DEAL)["deal"]["id"])
        ours, textbook, echo = zip(*[await _round(server, other, line) for _ in range(ROUNDS)], strict=True)

    def multiple(yardstick: tuple[float, ...]) -> str:
        ratios = [rate / beside for rate, beside in zip(ours, yardstick, strict=True)]
        return f"{median(ratios):.1f}× {median(yardstick):,.0f} (rounds: {min(ratios):.1f} to {max(ratios):.1f}×)"

    return {
        f"Actions a second from {SOCKETS} sockets, over each game's first {ACTIONS}": f"{median(ours):,.0f}",
        "Beside a textbook consumer": multiple(textbook),
        "Beside a plain echo": multiple(echo),
    }


async def _round(server: Server, other: Server, line: Line) -> list[float]:
    """The server's rate, and then each yardstick's on the same rows."""
    async with guests(server.url, SOCKETS, **DEAL) as everyone, aiohttp.ClientSession() as plain:
        await seat(everyone)
        rates = [(await busy(server, everyone, line, ACTIONS))[0]]
        for name, actions in YARDSTICK_ACTIONS.items():
            await asyncio.gather(*(guest.socket.close() for guest in everyone))
            for guest in everyone:
                guest.socket = await plain.ws_connect(f"{other.url}/{name}/{guest.game['id']}")
            rates.append((await busy(other, everyone, line, actions))[0])
    return rates


if __name__ == "__main__":
    print_side_by_side({storage: asyncio.run(measure(storage)) for storage in STORAGES})
