"""A bystander, while one player does their worst within the limits: ``python -m benchmarks.fairness [LOAD ...]``.

Two bystanders move, take hints, start a new game and have one reviewed. One is at the heavy player's address. The
worse of their figures is given. The load has a process of its own.
"""

import asyncio
import multiprocessing
import sys
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator
from contextlib import AsyncExitStack, contextmanager, suppress
from dataclasses import replace
from multiprocessing.connection import Connection
from typing import Any, NamedTuple

from benchmarks import heavy_users as heavy
from benchmarks.heavy_users import User
from benchmarks.report import percentile, print_table
from benchmarks.sites import STORAGES, resident_bytes, site
from tests.server import PATIENCE, Server, command_for
from tests.system.observing import winning_line
from tests.system.sites import started, started_as_in_compose

SCHOOL, HOME = "127.0.0.2", "127.0.0.3"
DEAL = {"suits": 1, "seed": "fair shares"}
LOST_CAUSE = [["deal"], ["resign"]]
ONE_PROCESS, APART = "One process, on SQLite", "Pages, sockets and a worker apart, on PostgreSQL"

Load = Callable[[User, int], Awaitable[None]]


class Row(NamedTuple):
    title: str
    load: Load
    size: int
    prepare: Callable[[Server, User, int], Awaitable[None]] | None = None
    seconds: float = 6
    """The load lasts this long, and then until the bystanders have their new game and review or give up."""


def shell(server: Server, function: str, *arguments: object) -> None:
    server.python(f"from benchmarks.heavy_data import {function}; {function}(*{arguments!r})")


async def long_game(server: Server, user: User, count: int) -> None:
    shell(server, "lengthen", user.game["id"])


async def hard_position(server: Server, user: User, count: int) -> None:
    user.game = await user.start(suits=4, seed="fair shares")
    await user.play(user.game, winning_line(server, user.game)[:60])


async def ended_games(server: Server, user: User, count: int) -> None:
    for _ in range(count):
        await user.play(game := await user.start(**DEAL), LOST_CAUSE)
        user.ended.append(game["id"])


async def history(server: Server, user: User, count: int) -> None:
    shell(server, "add_history", user.game["id"], count)


ROWS = {
    "pages": Row("48 home pages at once", heavy.home_pages, 48),
    "replays": Row("48 replays at once of 10,000 actions", heavy.replays, 48, long_game),
    "opens": Row("Reopens 18 sockets on such a game", heavy.reopening, 18, long_game),
    "hints": Row("Asks for hints on 20 sockets", heavy.hints, 20, hard_position),
    "deals": Row("30 new games at once", heavy.deals, 30),
    "reviews": Row("54 reviews", heavy.reviews, 54, ended_games),
    "delete": Row("Is deleted with 5,000 games", heavy.deleting, 5000, history),
    "pings": Row("1,000 board sockets ping ten times a second", heavy.pings, 1000, seconds=12),
}


def run_load(load: Load, user: User, count: int, pipe: Connection) -> None:
    """Says when it has begun, and goes on until it is told to stop. Sends back its failure, if it has one."""

    async def work() -> None:
        async with user:
            task = asyncio.ensure_future(load(user, count))
            pipe.send("begun")
            await asyncio.to_thread(pipe.poll, 3 * PATIENCE)
            pipe.send(repr(task.exception()) if task.done() and task.exception() else None)
            await asyncio.to_thread(pipe.poll, PATIENCE)
            task.cancel()

    asyncio.run(work())


class Bystander:
    def __init__(self, user: User, line: list[list[Any]]) -> None:
        self.user, self.line = user, line
        self.moves: list[float] = []
        self.hints: list[float] = []

    async def get_ready(self) -> None:
        """This also starts the solver processes, as on a worker that has been up for a while."""
        await self.user.play(self.user.game, LOST_CAUSE)
        self.mover = await self.user.start(**DEAL)
        self.hinted = await self.user.start(deal=self.mover["deal"]["id"], at=1)
        async with self.user.open(self.hinted["socket"]) as socket:
            await socket.receive_json()
            await self.user.ask(socket, {"type": "hint"})

    async def move(self) -> None:
        async with self.user.open(self.mover["socket"]) as socket:
            await socket.receive_json()
            began = time.perf_counter()
            for seq in range(2 * PATIENCE * 20):
                # Timed from when it was due, so that a stall counts against every move that it holds up.
                await asyncio.sleep((due := began + seq / 20) - time.perf_counter())
                await self.user.ask(socket, command_for(["undo"] if seq % 2 else self.line[0], seq))
                self.moves.append(time.perf_counter() - due)

    async def take_hints(self) -> None:
        async with self.user.open(self.hinted["socket"]) as socket:
            await socket.receive_json()
            for seq in range(1, 2 * PATIENCE * 4):
                self.hints.append(await timed(self.user.ask(socket, {"type": "hint"})))
                at = (seq - 1) % (2 * len(self.line) - 4) + 1
                await self.user.ask(socket, command_for(self.line[at] if at < len(self.line) - 1 else ["undo"], seq))
                await asyncio.sleep(0.25)

    async def errands(self) -> list[float]:
        """The seconds to open a socket, to get a new game and to get a review."""

        async def open_socket() -> Any:
            async with self.user.open(self.user.game["socket"]) as socket:
                return (await socket.receive_json())["type"] == "state"

        await asyncio.sleep(2)
        review = self.user.insist(f"/api/games/{self.user.game['id']}/review", pause=0.5)
        return await asyncio.gather(*map(timed, (open_socket(), self.user.start(suits=1), review)))


async def timed(work: Awaitable[object]) -> float:
    """Infinite if it is refused or never ends."""
    began = time.perf_counter()
    with suppress(TimeoutError):
        # Unlike `wait_for`, this never swallows a cancellation.
        async with asyncio.timeout(PATIENCE):
            if await work:
                return time.perf_counter() - began
    return float("inf")


def judged(value: float, most: float, unit: str, digits: int = 0) -> str:
    text = "never" if value == float("inf") else f"{value:,.{digits}f} {unit}"
    return text if value <= most else f"**{text}**"


def listed(answers: Counter[str]) -> str:
    return ", ".join(f"{count:,} {code}" for code, count in answers.most_common()) or "none"


async def one_against_the_rest(servers: list[Server], row: Row, *, apart: bool) -> list[str]:
    pages, sockets = servers[0], servers[apart]
    async with AsyncExitStack() as stack:
        users = [await stack.enter_async_context(User(pages.url, sockets.url, at)) for at in (SCHOOL, SCHOOL, HOME)]
        for user in users:
            user.game = await user.start(**DEAL)
        player, *others = users
        bystanders = [Bystander(user, winning_line(pages, user.game)) for user in others]
        if row.prepare:
            await row.prepare(pages, player, row.size)
        await asyncio.gather(*(each.get_ready() for each in bystanders))

        sizes = [sum(map(resident_bytes, servers))]
        pipe, far_end = multiprocessing.Pipe()
        # A copy leaves out the open connections, which cannot go to another process.
        arguments = (row.load, replace(player), row.size, far_end)
        load = multiprocessing.get_context("spawn").Process(target=run_load, args=arguments)
        load.start()
        stack.callback(load.kill)
        await asyncio.to_thread(pipe.poll, PATIENCE)
        pipe.recv()

        playing = [asyncio.ensure_future(work) for each in bystanders for work in (each.move(), each.take_hints())]
        errands, until = asyncio.gather(*(each.errands() for each in bystanders)), time.monotonic() + row.seconds
        while not errands.done() or time.monotonic() < until:
            sizes.append(sum(map(resident_bytes, servers)))
            await asyncio.sleep(0.1)
        for task in playing:
            task.cancel()
            with suppress(asyncio.CancelledError):
                await task
        pipe.send("stop")
        if failure := pipe.recv():
            raise RuntimeError(f"The load failed: {failure}")

    def worst(times: list[list[float]], part: float) -> float:
        return 1000 * max(percentile(each or [float("inf")], part) for each in times)

    moves, refusals = [each.moves for each in bystanders], sum((each.answers for each in others), Counter[str]())
    del refusals["ok"]
    return [
        row.title,
        judged(worst(moves, 0.5), 100, "ms"),
        judged(worst(moves, 0.99), 100 if apart else float("inf"), "ms"),
        judged(worst([each.hints for each in bystanders], 0.99), 500, "ms"),
        *(judged(max(seconds), PATIENCE, "s", 1) for seconds in zip(*errands.result(), strict=True)),
        listed(refusals),
        judged((max(sizes) - sizes[0]) / 1e6, 200, "MB"),
    ]


@contextmanager
def new_site(*, apart: bool) -> Iterator[list[Server]]:
    """It proves no deal ahead, so a bystander's new game is never in stock."""
    with site(STORAGES[apart], SPIDERHUB_RATE_LIMITS="on") as server:
        processes = started_as_in_compose(server.data, **server.env) if apart else started(server)
        with processes as servers:
            yield servers
            for each in servers:
                each.stop(kill=True)


def measure(name: str, *, apart: bool) -> list[str]:
    with new_site(apart=apart) as servers:
        return asyncio.run(one_against_the_rest(servers, ROWS[name], apart=apart))


def main(names: list[str]) -> None:
    if unknown := set(names) - set(ROWS):
        sys.exit(f"There is no load {min(unknown)}. Choose from {', '.join(ROWS)}.")
    heads = ["Moves: median", "99%", "Hints: 99%", "A socket opens", "New game", "Review", "Refusals", "Growth"]
    for layout in (APART, ONE_PROCESS):
        print_table([layout, *heads], (measure(name, apart=layout == APART) for name in names or ROWS))


if __name__ == "__main__":
    main(sys.argv[1:])
