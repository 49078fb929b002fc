"""One against the rest, with limits on. ``python -m benchmarks.fairness [--storage postgresql] [--rows NAME ...]``.

While one player, or the guests at one address, load a worker, two bystanders move, take hints, start a new game and
have one reviewed. One is at the same address. The worse of their figures is given. The load has a process of its own.
"""

import argparse
import asyncio
import multiprocessing
import sys
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator
from contextlib import AsyncExitStack, suppress
from datetime import UTC, datetime
from multiprocessing.connection import Connection
from typing import Any, NamedTuple

from benchmarks import heavy_users as heavy
from benchmarks.heavy_users import User
from benchmarks.report import percentile, print_table
from benchmarks.sites import STORAGES, database, resident_bytes, site
from tests.server import PATIENCE, Server, command_for
from tests.system.observing import winning_line

SCHOOL, HOME = "127.0.0.2", "127.0.0.3"
DEAL = {"suits": 1, "seed": "fair shares"}
LOST_CAUSE = [["deal"], ["resign"]]
CLASS = 40

Load = Callable[[User, int], Awaitable[None]]


class Row(NamedTuple):
    """`crowds` are the runs, each so many guests who do so much. `prepare` is given the server and the guests."""

    title: str
    load: Load
    crowds: list[tuple[int, int]]
    prepare: Callable[[Server, list[User], int], Awaitable[None]] | None = None
    seconds: float = 6
    """The load lasts this long, and then until the bystanders have their new game and review or give up."""


def shell(server: Server, function: str, *arguments: object) -> None:
    server.python(f"from benchmarks.heavy_data import {function}; {function}(*{arguments!r})")


async def long_games(server: Server, users: list[User], count: int) -> None:
    shell(server, "lengthen", [user.game["id"] for user in users])


async def hard_positions(server: Server, users: list[User], count: int) -> None:
    for user in users:
        user.game = await user.start(suits=4, seed="fair shares")
        await user.play(user.game, winning_line(server, user.game)[:60])


async def ended_games(server: Server, users: list[User], count: int) -> None:
    for user in users:
        for _ in range(min(count, 54 // len(users))):
            await user.play(game := await user.start(**DEAL), LOST_CAUSE)
            user.ended.append(game["id"])


async def histories(server: Server, users: list[User], count: int) -> None:
    shell(server, "add_history", [user.game["id"] for user in users], count)


async def sleepers(server: Server, users: list[User], count: int) -> None:
    shell(server, "add_expiring", users[0].game["deal"]["id"], 20_000)


ROWS = {
    "replays": Row("48 replays at once of 10,000 actions", heavy.replays, [(1, 48), (12, 4)], long_games),
    "opens": Row("Reopens 18 sockets on such a game", heavy.reopening, [(1, 18), (4, 18)], long_games),
    "hints": Row("Asks for hints on 20 sockets", heavy.hints, [(1, 20), (4, 20)], hard_positions),
    "deals": Row("30 new games at once", heavy.deals, [(1, 30), (6, 5)]),
    "reviews": Row("54 reviews", heavy.reviews, [(1, 54), (6, 9)], ended_games),
    "again": Row("Asks again for 114 seeds and 54 reviews", heavy.asking_again, [(1, 114), (3, 38)], ended_games),
    "delete": Row("Is deleted with 5,000 games", heavy.deleting, [(1, 5000), (2, 5000)], histories),
    "merge": Row("Is merged with 5,000 games", heavy.merging, [(1, 5000), (2, 5000)], histories),
    "pings": Row("1,000 board sockets ping ten times a second", heavy.pings, [(1, 1000)], seconds=15),
    "bodies": Row("2,500 half-sent bodies", heavy.half_sent, [(1, 2500)]),
    "idle": Row("1,100 idle connections, with 1,024 files", heavy.idle, [(1, 1100)]),
    "keys": Row("Adds to 50,000 keys in the limiter", heavy.new_keys, [(1, 8)]),
    "expiry": Row("Loads the home page as 20,000 games expire", heavy.home_pages, [(1, 8)], sleepers),
}

_WITH_KEYS = """
import os, sys, django
os.environ["DJANGO_SETTINGS_MODULE"] = "spiderhub.settings"
django.setup()
from spiderhub.core.limits import REPLAYS
for key in range(50_000):
    REPLAYS.spend(key)
django.core.management.execute_from_command_line(sys.argv)
"""


def set_up(server: Server, name: str) -> None:
    if name == "idle":
        server.program = ("sh", "-c", 'ulimit -n 1024 && exec "$@"', "sh", *server.program)
    if name == "keys":
        server.program = (sys.executable, "-c", _WITH_KEYS)
        server.env["SPIDERHUB_PROXIES"] = SCHOOL


def run_load(load: Load, users: list[User], count: int, pipe: Connection) -> None:
    """Says when it has begun, goes on until it is told to stop, and sends back how it was answered."""

    async def work() -> None:
        async with AsyncExitStack() as stack:
            tasks = [asyncio.ensure_future(load(await stack.enter_async_context(user), count)) for user in users]
            pipe.send("begun")
            await asyncio.to_thread(pipe.poll, 3 * PATIENCE)
            failures = Counter(repr(task.exception()) for task in tasks if task.done() and task.exception())
            pipe.send(sum((user.answers for user in users), failures))
            await asyncio.to_thread(pipe.poll, PATIENCE)
            for task in tasks:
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
        if await asyncio.wait_for(work, PATIENCE):
            return time.perf_counter() - began
    return float("inf")


def judged(value: float, most: float, unit: str, digits: int = 0) -> str:
    text = "never" if value == float("inf") else f"{value:,.{digits}f} {unit}"
    return text if value <= most else f"**{text}**"


def listed(answers: Counter[str]) -> str:
    return ", ".join(f"{count:,} {code}" for code, count in answers.most_common()) or "none"


async def arrive(stack: AsyncExitStack, server: Server, address: str) -> User:
    user = await stack.enter_async_context(User(server.url, address))
    user.game = await user.start(**DEAL)
    return user


async def one_against_the_rest(server: Server, name: str, guests: int, count: int) -> list[str]:
    row = ROWS[name]
    async with AsyncExitStack() as stack:
        users = [await arrive(stack, server, SCHOOL) for _ in range(guests)]
        if row.prepare:
            await row.prepare(server, users, count)
        line = winning_line(server, (neighbour := await arrive(stack, server, SCHOOL)).game)
        bystanders = [Bystander(neighbour, line), Bystander(await arrive(stack, server, HOME), line)]
        await asyncio.gather(*(each.get_ready() for each in bystanders))

        sizes = [resident_bytes(server)]
        pipe, far_end = multiprocessing.Pipe()
        copies = [User(user.url, user.address, user.cookies, user.game, user.ended) for user in users]
        load = multiprocessing.get_context("spawn").Process(target=run_load, args=(row.load, copies, count, far_end))
        load.start()
        stack.callback(load.kill)
        await asyncio.to_thread(pipe.poll, PATIENCE)
        pipe.recv()
        if name == "expiry":
            with database(server) as connection:
                now = datetime.now(UTC).replace(tzinfo=UTC if "DATABASE_URL" in server.env else None)
                connection.execute(f"UPDATE play_game SET expires_at = '{now}' WHERE expires_at IS NOT NULL")

        playing = [asyncio.ensure_future(work) for each in bystanders for work in (each.move(), each.take_hints())]
        errands, until = asyncio.gather(*(each.errands() for each in bystanders)), time.monotonic() + row.seconds
        while not errands.done() or time.monotonic() < until:
            sizes.append(resident_bytes(server))
            await asyncio.sleep(0.1)
        for task in playing:
            task.cancel()
            with suppress(asyncio.CancelledError):
                await task
        pipe.send("stop")
        answers = pipe.recv()

    opening, new_game, review = map(max, zip(*errands.result(), strict=True))
    refusals = sum((each.user.answers for each in bystanders), Counter[str]())
    del refusals["ok"]
    return [
        row.title,
        "One player" if guests == 1 else f"{guests} guests",
        judged(1000 * max(percentile(each.moves or [float("inf")], 0.99) for each in bystanders), 100, "ms"),
        judged(1000 * max(percentile(each.hints or [float("inf")], 0.99) for each in bystanders), 500, "ms"),
        *(judged(seconds, PATIENCE, "s", 1) for seconds in (opening, new_game, review)),
        listed(refusals),
        judged((max(sizes) - sizes[0]) / 1e6, 200, "MB"),
        listed(answers),
    ]


async def lesson(server: Server) -> list[str]:
    """All at once, each pupil wins the teacher's deal, plays a little of a new one, and has both reviewed."""

    async def pupil(user: User) -> int:
        games = []
        for body, length in ((DEAL, None), ({"suits": 1}, 20)):
            games.append(game := await user.start(**body))
            async with user.open(game["socket"]) as socket:
                await socket.receive_json()
                line = await asyncio.to_thread(winning_line, server, game)
                for seq, action in enumerate([*line[:length], ["resign"]] if length else line):
                    if seq % 10 == 0:
                        await user.ask(socket, {"type": "hint"})
                    await user.ask(socket, command_for(action, seq))
                    await asyncio.sleep(0.05)
        reviews = await asyncio.gather(*(user.insist(f"/api/games/{game['id']}/review", 2) for game in games))
        return sum(map(bool, reviews))

    async with AsyncExitStack() as stack:
        shell(server, "fill_stock", (await arrive(stack, server, HOME)).game["deal"]["id"])
        users = [await stack.enter_async_context(User(server.url, SCHOOL)) for _ in range(CLASS)]
        began = time.perf_counter()
        reviewed = sum(await asyncio.gather(*map(pupil, users)))
    refusals = sum((user.answers for user in users), Counter[str]())
    answered = refusals.pop("ok")
    seconds = f"{time.perf_counter() - began:.0f} s"
    return [f"{answered:,}", f"{reviewed} of {2 * CLASS}", f"**{listed(refusals)}**" if refusals else "none", seconds]


def measure(storage: str, name: str, scene: Callable[..., Any], *arguments: object) -> list[str]:
    """On a new site. It proves no deal ahead, so a bystander's new game is never in stock."""
    with site(storage, SPIDERHUB_RATE_LIMITS="on") as server:
        set_up(server, name)
        server.start()
        try:
            return list(asyncio.run(scene(server, *arguments)))
        finally:
            server.stop(kill=True)


def runs(storage: str, names: list[str]) -> Iterator[list[str]]:
    for name in names:
        for crowd in ROWS[name].crowds:
            yield measure(storage, name, one_against_the_rest, name, *crowd)


def main() -> None:
    known = [*ROWS, "class"]
    parser = argparse.ArgumentParser(prog="python -m benchmarks fairness", description=__doc__)
    parser.add_argument("--storage", choices=["sqlite", "postgresql"], default="sqlite")
    parser.add_argument("--rows", nargs="+", choices=known, default=known)
    wanted = parser.parse_args()
    storage = STORAGES[wanted.storage == "postgresql"]
    if names := [name for name in wanted.rows if name in ROWS]:
        heads = ["Load", "By", "Moves, 99% (100 ms)", "Hints, 99% (500 ms)", "A socket opens", "New game", "Review"]
        print_table([*heads, "Refusals", "Growth (200 MB)", "Answers to the load"], runs(storage, names))
    if "class" in wanted.rows:
        heads = [f"A class of {CLASS}: answers", "Reviews", "Refusals", "Took"]
        print_table(heads, [measure(storage, "class", lesson)])


if __name__ == "__main__":
    main()
