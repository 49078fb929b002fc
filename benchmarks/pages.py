"""What every page and API route costs, on an empty site and a large one: ``python -m benchmarks.pages``."""

import asyncio
import json
import re
import subprocess
import sys
import time

import aiohttp

from benchmarks.report import print_table
from benchmarks.sites import STORAGES, cpu_seconds, site
from tests.server import PATIENCE, Bot, Server

POSTGRESQL = STORAGES[1]
PLAYERS, AT_ONCE, SECONDS = 80, 8, 6
DAILY = {"suits": 1, "daily": "today"}

_OWN_RANK = re.compile(rb"Your rank|Rank \d+ of")


def sign_in_players(server: Server) -> list[dict[str, str]]:
    """The cookies of players who have a result on today's board, an unfinished game, a club and a challenge each."""
    bots, invite = [Bot(server.url) for _ in range(PLAYERS)], ""
    for number, bot in enumerate(bots):
        game = bot.start(**DAILY)
        bot.play(game, [*server.winning_line(game["deal"]["id"])[: 1 + number % 20], ["resign"]])
        bot.play(bot.start(suits=1, seed="unfinished"), [["deal"]])
        bot.post("/api/challenges", {"game": game["id"]}).raise_for_status()
        path, body = ("/api/clubs/join", {"invite": invite}) if invite else ("/api/clubs", {"name": "Tea", "suits": 1})
        invite = bot.post(path, body).raise_for_status().json()["invite"]
    return [bot.cookies for bot in bots]


async def _browse(url: str, path: str, players: list[dict[str, str]], seconds: float) -> int:
    pages, until = 0, time.perf_counter() + seconds
    jar, timeout = aiohttp.DummyCookieJar(), aiohttp.ClientTimeout(PATIENCE)

    async def browse(web: aiohttp.ClientSession) -> None:
        nonlocal pages
        while time.perf_counter() < until:
            pages += 1
            async with web.get(path, cookies=players[pages % len(players)]) as response:
                if not _OWN_RANK.search(await response.read()):
                    raise RuntimeError("The page shows no rank, so its player was not signed in.")

    async with aiohttp.ClientSession(url, cookie_jar=jar, timeout=timeout, raise_for_status=True) as web:
        await asyncio.gather(*(browse(web) for _ in range(AT_ONCE)))
    return pages


def pages_a_second(server: Server, players: list[dict[str, str]], path: str) -> tuple[float, float]:
    """With the worker's milliseconds of CPU for each. The players take turns, several at once."""
    asyncio.run(_browse(server.url, path, players, 2))
    began, cpu = time.perf_counter(), cpu_seconds(server)
    pages = asyncio.run(_browse(server.url, path, players, SECONDS))
    return pages / (time.perf_counter() - began), 1000 * (cpu_seconds(server) - cpu) / pages


def print_throughput() -> None:
    with site(POSTGRESQL) as server, server:
        players = sign_in_players(server)
        rows = (
            [path, *(f"{each:.1f}" for each in pages_a_second(server, players, path))] for path in ("/", "/boards/")
        )
        print_table(["Signed-in page", "Pages a second", "CPU, ms"], rows)


def print_routes() -> None:
    """Worst first. The first request is the one that fills any cache."""
    with site(POSTGRESQL) as server:
        server.run("migrate")
        command = [*server.program, "shell", "-v", "0", "-c", "from benchmarks.routes import main; main()"]
        done = subprocess.run(command, env=server.env, cwd=server.data, capture_output=True, text=True, check=False)
    if done.returncode:
        sys.exit(done.stderr)
    empty, large = json.loads(done.stdout)
    ratios = {name: large[name][0] / empty[name][0] for name in empty}
    print_table(
        ["Route", "Empty, ms", "Large, ms", "Ratio", "Large, first request, ms", "Statements"],
        (
            [f"`{name}`", f"{empty[name][0]:.1f}", f"{ms:.1f}", f"{ratios[name]:.1f}×", f"{first:.1f}", statements]
            for name in sorted(ratios, key=ratios.__getitem__, reverse=True)
            for ms, first, statements in [large[name]]
        ),
    )


if __name__ == "__main__":
    print_throughput()
    print_routes()
