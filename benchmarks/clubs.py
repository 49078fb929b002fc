"""What a club's page costs as the club grows: ``python -m benchmarks.clubs``."""

import time
from statistics import median

from benchmarks.report import print_side_by_side
from benchmarks.sites import STORAGES, site
from tests.server import Bot

SMALL, LARGE, ASKED = 100, 1000, 30


def measure(storage: str) -> dict[str, str]:
    """Both clubs are asked for in turn, so that anything else on the machine slows them alike."""
    with site(storage) as server, server:
        bot = Bot(server.url)
        bot.start(suits=1, daily="today")
        clubs = {size: bot.post("/api/clubs", {"name": f"Of {size}", "suits": 1}).json() for size in (SMALL, LARGE)}
        sizes = {club["id"]: size for size, club in clubs.items()}
        server.python(f"from benchmarks.filling import fill_clubs; fill_clubs({sizes!r})")
        times: dict[int, list[float]] = {size: [] for size in clubs}
        for _ in range(ASKED):
            for size, club in clubs.items():
                began = time.perf_counter()
                page = bot.get(club["url"]).raise_for_status().text
                times[size].append(1000 * (time.perf_counter() - began))
                if f"{size - 1} of {size} have played today" not in page:
                    raise RuntimeError("The club is not full.")
    small, large = map(median, times.values())
    return {"A club's page, 31 days in: 100 members; 1,000": f"{small:.0f} ms; {large:.0f} ms ({large / small:.1f}×)"}


if __name__ == "__main__":
    print_side_by_side({storage: measure(storage) for storage in STORAGES})
