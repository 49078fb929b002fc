"""From `spiderhub serve` on empty storage to cards, and memory at rest: ``python -m benchmarks.startup``."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

from benchmarks.report import print_side_by_side
from benchmarks.sites import STORAGES, resident_bytes, site
from game.cards import SUIT_COUNTS
from tests.server import Bot, ask, eventually, reply

AT_REST_SECONDS = 75
"""By then the processes that have nothing to do have ended."""


def first_casual_deal(storage: str) -> dict[str, str]:
    """Asked for as soon as the server listens, while it is proving the dailies."""
    with site(storage, SPIDERHUB_PREPARE_AHEAD="on") as server, server:
        bot = Bot(server.url)
        began = time.perf_counter()
        bot.get("/api/casual/deals?suits=4").raise_for_status()
        first = time.perf_counter()
        for suits in SUIT_COUNTS:
            while bot.get(f"/api/casual/deals?suits={suits}&count=20").status_code == 503:
                pass
        return {
            "An empty site offers a casual deal, of four suits": f"{first - began:.1f} s",
            "An empty site offers 20 of each suit count": f"{time.perf_counter() - began:.0f} s",
        }


def first_gentle_deals(storage: str) -> dict[str, str]:
    """Asked for as soon as the server listens."""
    with site(storage, SPIDERHUB_PREPARE_AHEAD="on") as server, server:
        bot, began, figures = Bot(server.url), time.perf_counter(), {}
        for count in (1, 10):
            while (answer := bot.get(f"/api/casual/deals?suits=1&gentle=1&count={count}")).status_code == 503:
                pass
            answer.raise_for_status()
            figures[f"An empty site offers gentle deals: {count}"] = f"{time.perf_counter() - began:.1f} s"
        return figures


def first_daily(storage: str) -> dict[str, str]:
    with site(storage, SPIDERHUB_PREPARE_AHEAD="on") as server:
        began = time.perf_counter()
        with server:
            bot = Bot(server.url)
            with bot.open(bot.start(suits=1, daily="today")["socket"]) as socket:
                reply(socket)
                return {"Start to a playable one-suit daily": f"{time.perf_counter() - began:.1f} s"}


def memory(storage: str) -> dict[str, str]:
    """After hints on several sockets at once, and lessons. Nothing is made ahead, so that it comes to rest."""
    with site(storage) as server, server, ExitStack() as stack:
        bots = [Bot(server.url) for _ in range(4)]
        games = [bot.start(suits=4, daily="today") for bot in bots]
        sockets = [stack.enter_context(bot.open(game["socket"])) for bot, game in zip(bots, games, strict=True)]
        for socket in sockets:
            reply(socket)
        with ThreadPoolExecutor(len(sockets)) as threads:
            list(threads.map(lambda socket: [ask(socket, {"type": "hint"}) for _ in range(50)], sockets))
        bots[0].play(games[0], [["deal"], ["resign"]])
        eventually(lambda: bots[0].get(f"/api/games/{games[0]['id']}/lessons").json()["status"] == "ready")
        busy = resident_bytes(server, with_children=True)
        time.sleep(AT_REST_SECONDS)
        return {
            "Memory just after hints and lessons, with every process": f"{busy / 1e6:.0f} MB",
            "Memory at rest, with every process": f"{resident_bytes(server, with_children=True) / 1e6:.0f} MB",
        }


if __name__ == "__main__":
    sqlite = STORAGES[0]
    first_deals = first_casual_deal(sqlite) | first_gentle_deals(sqlite)
    print_side_by_side({sqlite: first_deals | first_daily(sqlite) | memory(sqlite)})
