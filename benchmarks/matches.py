"""A rush for matches on two workers, and what a rating board costs as it grows: ``python -m benchmarks.matches``."""

import time

from benchmarks.boards import LARGE, SMALL, milliseconds
from benchmarks.report import print_side_by_side, print_table
from benchmarks.sites import STORAGES, site
from tests.server import Bot, Server
from tests.system.test_matches import ask_at_once, assert_one_match_each

ASKERS = 200
FILLED_AT_ONCE = 20_000


def rush() -> list[object]:
    """On a new site, so every deal is proved while its players wait."""
    with site(STORAGES[1]) as first, first:
        second = Server(first.data, first.program)
        second.env = first.env
        with second:
            workers = [first, second]
            bots = [Bot(workers[number % 2].url, source=f"127.0.1.{1 + number}") for number in range(ASKERS)]
            began = time.perf_counter()
            matches = ask_at_once(bots)
            seconds = time.perf_counter() - began
            return [
                ASKERS,
                len({match["code"] for match in matches}),
                assert_one_match_each(first, matches),
                f"{seconds:.0f} s",
            ]


def board(storage: str) -> dict[str, str]:
    with site(storage) as server, server:
        bot, times = Bot(server.url), []
        bot.start(suits=1, daily="today")
        for count in (SMALL, LARGE - SMALL):
            for done in range(0, count, FILLED_AT_ONCE):
                server.python(f"from benchmarks.filling import rate; rate({min(FILLED_AT_ONCE, count - done)})")
            middle = 1 + bot.get("/api/ratings/1").json()["total"] // 2
            times.append([milliseconds(bot, f"/api/ratings/1?from={first}") for first in (1, middle)])
    return {
        f"{name} page with my rank: 1,000 ratings; 100,000": f"{small:.1f} ms; {large:.1f} ms ({large / small:.1f}×)"
        for name, small, large in zip(("The first", "The middle"), *times, strict=True)
    }


if __name__ == "__main__":
    print_table(["Asked at once", "Matches", "Against a bot", "Until all had started"], [rush()])
    print_side_by_side({storage: board(storage) for storage in STORAGES})
