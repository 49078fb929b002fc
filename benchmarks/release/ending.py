"""A daily's games end all at once: how fast they reach the boards, and what their actions then take to store."""

import asyncio
import json
import time
from collections.abc import Callable
from contextlib import AsyncExitStack
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from benchmarks.guests import Guest, seat
from benchmarks.sites import cpu_seconds, database, site
from tests.server import Bot, Server

RESIGNING, EXPIRING = 500, 1500
MOST_SECONDS = 300
_POSTED = "SELECT count(*) FROM play_game WHERE ended_at IS NOT NULL AND NOT board_due"
_ENDED = "SELECT count(*) FROM play_game WHERE ended_at IS NOT NULL"


async def compare(storage: str, codes: list[Path], scale: float) -> list[dict[str, str]]:
    return [await measure(storage, code, round(RESIGNING * scale), round(EXPIRING * scale)) for code in codes]


async def measure(storage: str, code: Path, resigning: int, expiring: int) -> dict[str, str]:
    with site(storage, code) as server:
        deal_id = json.loads(server.run("deal", "--daily", "today", "--suits", "4").stdout)["deal"]["id"]
        script, games = str(Path(__file__).with_name("unfinished.py")), resigning + expiring
        stored = server.python(f"import runpy; runpy.run_path({script!r})['store']({deal_id!r}, {games}, {resigning})")
        with server, database(server) as db:
            figures = {f"Results posted a second, when {resigning:,} resign at once": await _resign(server, db, stored)}
            _wait_for_packing(server, db)
            figures[f"When {expiring:,} expire at once"] = _expire(server, db, games)
            if Bot(server.url).get(f"/api/deals/{deal_id}/leaderboard").json()["total"] != games:
                raise RuntimeError("Some results never reached the board.")
            _wait_for_packing(server, db)
            actions = _number(db, "SELECT sum(seq) FROM play_game")
            figure = f"{_log_bytes(server, db) / actions:.1f} bytes ({actions / games:.0f} actions a game)"
            return figures | {"Storage for an action of an ended game": figure}


async def _resign(server: Server, db: Any, stored: str) -> str:
    async with AsyncExitStack() as stack:
        everyone = []
        for game_id, session in json.loads(stored).items():
            everyone.append(guest := Guest(server.url, {"sessionid": session}))
            guest.game = {"socket": f"/ws/games/{game_id}"}
            stack.push_async_callback(guest.web.close)
        await seat(everyone)
        began, cpu = time.perf_counter(), cpu_seconds(server)
        await asyncio.gather(*(guest.send(["resign"]) for guest in everyone))
        _wait(lambda: _number(db, _POSTED) == len(everyone))
        return _rate(len(everyone), time.perf_counter() - began, cpu_seconds(server) - cpu)


def _expire(server: Server, db: Any, games: int) -> str:
    """Timed from the first expiry, since how long the sweep slept before it looked is chance."""
    ended, now = _number(db, _ENDED), datetime.now(UTC).isoformat(" ")
    # As Django spells a time for each database.
    now = now if "DATABASE_URL" in server.env else now.removesuffix("+00:00")
    db.execute(f"UPDATE deals_deal SET closes_at = '{now}'")
    db.execute(f"UPDATE play_game SET expires_at = '{now}' WHERE ended_at IS NULL")
    _wait(lambda: _number(db, _ENDED) > ended)
    left, began, cpu = games - _number(db, _POSTED), time.perf_counter(), cpu_seconds(server)
    _wait(lambda: _number(db, _POSTED) == games)
    return _rate(left, time.perf_counter() - began, cpu_seconds(server) - cpu) if left else "too few to time"


def _rate(results: int, seconds: float, cpu: float) -> str:
    return f"{results / seconds:,.0f} ({1000 * cpu / results:.1f} ms of CPU each)"


def _log_tables(server: Server, db: Any) -> list[str]:
    names = "pg_tables WHERE tablename" if "DATABASE_URL" in server.env else "sqlite_master WHERE name"
    return [
        table for table in ("play_step", "play_packedlog") if _number(db, f"SELECT count(*) FROM {names} = '{table}'")
    ]


def _wait_for_packing(server: Server, db: Any) -> None:
    unpacked = "FROM play_game WHERE ended_at IS NOT NULL AND EXISTS (SELECT 1 FROM play_step WHERE game_id = id)"
    if "play_packedlog" in _log_tables(server, db):
        _wait(lambda: not _number(db, f"SELECT count(*) {unpacked}"))


def _log_bytes(server: Server, db: Any) -> int:
    """The tables that hold actions, with their indexes, and with no free space left in them."""
    if "DATABASE_URL" in server.env:
        db.execute(f"VACUUM FULL {', '.join(_log_tables(server, db))}")
        size = "SELECT pg_total_relation_size('{}')"
    else:
        db.execute("VACUUM")
        size = "SELECT sum(pgsize) FROM dbstat JOIN sqlite_master USING (name) WHERE tbl_name = '{}'"
    return sum(_number(db, size.format(table)) for table in _log_tables(server, db))


def _number(db: Any, sql: str) -> int:
    return int(db.execute(sql).fetchall()[0][0])


def _wait(is_done: Callable[[], bool]) -> None:
    deadline = time.monotonic() + MOST_SECONDS
    while not is_done():
        if time.monotonic() > deadline:
            raise TimeoutError("The server never finished.")
        time.sleep(0.03)
