"""What a board costs as it grows, and as more people watch it: ``python -m benchmarks.boards``."""

import asyncio
import json
import time
from statistics import median

import aiohttp

import game as rules
from benchmarks.report import print_side_by_side
from benchmarks.sites import STORAGES, fill_board, site
from game.actions import ActionJson
from tests.server import PATIENCE, Bot, Server
from tests.system.observing import metric

DEAL = {"suits": 1, "daily": "today"}
SMALL, LARGE, WATCHERS = 1000, 100_000, 1000


def milliseconds(bot: Bot, path: str) -> float:
    times = []
    for _ in range(200):
        began = time.perf_counter()
        board = bot.get(path).raise_for_status().json()
        times.append(1000 * (time.perf_counter() - began))
    if not board["you"]:
        raise RuntimeError("The asker is not on the board, so no rank was worked out.")
    return median(times)


async def loads_for_one_result(server: Server, deal_id: str) -> float:
    async with aiohttp.ClientSession(server.url, connector=aiohttp.TCPConnector(limit=0)) as web:
        watchers = [await web.ws_connect(f"/ws/deals/{deal_id}", origin=server.url) for _ in range(WATCHERS)]
        before = max([(await watcher.receive_json(timeout=PATIENCE))["total"] for watcher in watchers])
        bot = Bot(server.url)
        game, loads = bot.start(**DEAL), metric(server, "feed_loads_total")
        bot.play(game, [["deal"], ["resign"]])
        for watcher in watchers:
            if (await watcher.receive_json(timeout=PATIENCE))["total"] != before + 1:
                raise RuntimeError("A watcher missed the result.")
        return float(metric(server, "feed_loads_total") - loads)


def with_slips(deck: list[str], line: list[ActionJson], slips: int) -> list[ActionJson]:
    """The line with a move made and undone so many times, and still strict."""
    played = rules.Game.start(deck)
    for at, action in enumerate(line):
        if not (played := played.apply(rules.action_from_json(action))).undo_peeks:
            slip: list[ActionJson] = [action, ["undo"]]
            return [*line[:at], *slip * slips, *line[at:]]
    raise RuntimeError("Every action of the line shows a card.")


def measure(storage: str) -> dict[str, str]:
    with site(storage) as server, server:
        bot = Bot(server.url)
        game = bot.start(**DEAL)
        deal_id, line = game["deal"]["id"], server.winning_line(game["deal"]["id"])
        # A win in the usual number of moves, where a band is fullest.
        deck = json.loads(server.run("deal", "--id", deal_id).stdout)["deck"]
        bot.play(game, with_slips(deck, line, (130 - game["deal"]["par"]) // 2))
        paths = {"A deal's": f"/api/deals/{deal_id}/leaderboard", "All time's": "/api/leaderboards/all/1"}
        paths |= {f"{name} Strict": f"{path}?strict=1" for name, path in paths.items()}
        fill_board(server, deal_id, SMALL)
        small = {name: milliseconds(bot, path) for name, path in paths.items()}
        fill_board(server, deal_id, LARGE - SMALL)
        figures = {}
        for name, path in paths.items():
            large = milliseconds(bot, path)
            figure = f"{small[name]:.1f} ms; {large:.1f} ms ({large / small[name]:.1f}×)"
            figures[f"{name} first page with my rank: 1,000 results; 100,000"] = figure
        loads = asyncio.run(loads_for_one_result(server, deal_id))
        return figures | {"Board loads for one result with 1,000 watching": f"{loads:.0f}"}


if __name__ == "__main__":
    print_side_by_side({storage: measure(storage) for storage in STORAGES})
