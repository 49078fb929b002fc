"""300 pages watch a daily's board, and results land on it: ``python -m benchmarks.watchers``.

Each page is a signed-in player's, who has a rank among 1,000 others. Half of them read Hindi.
"""

import asyncio
import re
import time

from benchmarks.guests import Guest
from benchmarks.report import print_side_by_side
from benchmarks.sites import STORAGES, cpu_seconds, site
from tests.server import PATIENCE, Bot, Server

PAGES, OTHERS, RESULTS = 300, 1000, 3
DEAL = {"suits": 1, "daily": "today"}


class OpenPage(Guest):
    """As `js/shared/page-socket.js` does it."""

    async def open(self, path: str) -> None:
        html = await self.get(path)
        self.socket = await self.web.ws_connect("/ws/pages", origin=self.url)
        [ticket], keys = re.findall(r'data-ticket="([^"]+)"', html), re.findall(r'data-key="(\w+)"', html)
        await self.socket.send_json({"type": "watch", "ticket": ticket, "keys": keys})

    async def wait_for(self, total: int) -> None:
        """Until its rows are those of a board with so many results."""
        while True:
            # The page of a player who has only just been ranked may be told `changed` for that, once.
            if (update := await self.socket.receive_json(timeout=PATIENCE))["type"] == "board":
                keys = [key for key, _ in update.get("rows", [])]
                await self.socket.send_json({"type": "next", "name": update["name"], "keys": keys})
                if update["total"] == total:
                    return


async def watch(server: Server, count: int = PAGES) -> dict[str, str]:
    winners = [Bot(server.url) for _ in range(RESULTS)]
    games = [winner.start(**DEAL) for winner in winners]
    deal, line = games[0]["deal"], server.winning_line(games[0]["deal"]["id"])
    fill = f"from benchmarks import filling; filling.fill({deal['id']!r}, {OTHERS + count}); filling.sign_in({count})"
    pages = [
        OpenPage(server.url, {"sessionid": key, "django_language": ("en", "hi")[number % 2]})
        for number, key in enumerate(server.python(fill).split())
    ]
    for page in pages:
        await page.open(deal["url"])
    waits, cpu = [], 0.0
    for total, (winner, game) in enumerate(zip(winners, games, strict=True), OTHERS + count + 1):
        winner.play(game, line[:-1])
        began, cpu = time.perf_counter(), cpu - cpu_seconds(server)
        winner.play(game, line[-1:])
        await asyncio.gather(*(page.wait_for(total) for page in pages))
        waits.append(time.perf_counter() - began)
        cpu += cpu_seconds(server)
    for page in pages:
        await page.web.close()
    return {
        f"From a winning move until all {count} pages have it: the slowest of {RESULTS}": f"{max(waits):.2f} s",
        "The server's CPU for each result": f"{1000 * cpu / RESULTS:.0f} ms",
    }


if __name__ == "__main__":
    with site(STORAGES[0]) as server, server:
        print_side_by_side({STORAGES[0]: asyncio.run(watch(server))})
