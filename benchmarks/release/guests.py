"""The worker's CPU for a new guest's way from the home page to their cards."""

import asyncio
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from benchmarks.rush import DEAL, GUESTS, SECONDS, visit
from benchmarks.sites import cpu_seconds, site
from tests.server import Bot, Server

GUESTS_A_ROUND, ROUNDS = 50, 3


async def compare(storage: str, codes: list[Path], scale: float) -> list[dict[str, str]]:
    """They take turns. Guests arrive at half the pace of the rush, which the release keeps up with."""
    figures: list[dict[str, str]] = [{} for _ in codes]
    with ExitStack() as stack:
        servers = [stack.enter_context(stack.enter_context(site(storage, code))) for code in codes]
        for server in servers:
            Bot(server.url).start(**DEAL)
            await visit(server.url, 0, with_files=True)
        for with_files in (False, True):
            count = max(1, round(GUESTS_A_ROUND * scale))
            rounds = [[await _cost(server, count, with_files) for server in servers] for _ in range(ROUNDS)]
            for column, costs in zip(figures, zip(*rounds, strict=True), strict=True):
                column[f"CPU for each new guest{', with the static files' * with_files}"] = f"{median(costs):.1f} ms"
    return figures


async def _cost(server: Server, count: int, with_files: bool) -> float:
    before = cpu_seconds(server)
    await asyncio.gather(*(visit(server.url, 2 * number * SECONDS / GUESTS, with_files) for number in range(count)))
    return 1000 * (cpu_seconds(server) - before) / count
