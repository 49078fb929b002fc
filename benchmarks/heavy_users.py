"""What the heavy player of `benchmarks.fairness` does. A load repeats until cancelled, `MOST_ROUNDS` at most."""

import asyncio
import json
from collections import Counter
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Self

import aiohttp

from tests.server import PATIENCE, command_for

MOST_ROUNDS = 1000


@dataclass
class User:
    """A browser at a loopback address. `answers` counts its refusals by code, and the rest as `ok`."""

    url: str
    sockets_url: str
    address: str
    cookies: dict[str, str] = field(default_factory=dict)
    game: dict[str, Any] = field(default_factory=dict)
    ended: list[str] = field(default_factory=list)
    answers: Counter[str] = field(default_factory=Counter)

    async def __aenter__(self) -> Self:
        self.web = aiohttp.ClientSession(
            self.url,
            connector=aiohttp.TCPConnector(limit=0, local_addr=(self.address, 0)),
            cookie_jar=aiohttp.DummyCookieJar(),
            timeout=aiohttp.ClientTimeout(2 * PATIENCE),
        )
        if not self.cookies:
            await self.call("/api/me")
        return self

    async def __aexit__(self, *error: object) -> None:
        await self.web.close()
        del self.web

    @property
    def headers(self) -> dict[str, str]:
        cookie = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        return {"Cookie": cookie, "X-CSRFToken": self.cookies.get("csrftoken", "")}

    async def call(self, path: str, **body: Any) -> tuple[int, bytes]:
        """A POST, if `json` or `data` is given."""
        options = {"headers": self.headers, "allow_redirects": False, **body}
        async with self.web.request("POST" if body else "GET", path, **options) as response:
            self.cookies |= {name: morsel.value for name, morsel in response.cookies.items()}
            content = await response.read()
        refusal = json.loads(content)["code"] if response.status >= 400 and content[:1] == b"{" else response.status
        self.answers["ok" if response.status < 400 else str(refusal)] += 1
        return response.status, content

    async def submit(self, path: str, **fields: str) -> None:
        if (status := (await self.call(path, data=fields))[0]) != 302:
            raise RuntimeError(f"The form at {path} was answered with {status}")

    async def insist(self, path: str, pause: float = 1, **body: Any) -> Any:
        """Ask again after a 503, or while a review is pending, as the docs advise. None is any other refusal."""
        for _ in range(MOST_ROUNDS):
            status, content = await self.call(path, **body)
            if status == 200 and (reply := json.loads(content)).get("status") != "pending":
                return reply
            if status not in (200, 503):
                break
            await asyncio.sleep(pause)
        return None

    async def start(self, **body: object) -> Any:
        return await self.insist("/api/games", json=body)

    def open(self, path: str) -> Any:
        return self.web.ws_connect(self.sockets_url + path, origin=self.sockets_url, headers=self.headers)

    async def ask(self, socket: Any, command: dict[str, Any]) -> Any:
        await socket.send_json(command)
        while (reply := await socket.receive_json(timeout=PATIENCE))["type"] == "elsewhere":
            pass
        self.answers[reply.get("code", "ok")] += 1
        return reply

    async def play(self, game: dict[str, Any], actions: Iterable[list[Any]]) -> None:
        async with self.open(game["socket"]) as socket:
            state = await socket.receive_json(timeout=PATIENCE)
            for action in actions:
                state = await self.ask(socket, command_for(action, state["seq"]))


async def _at_once(count: int, one: Callable[[], Awaitable[object]]) -> None:
    async def repeat() -> None:
        for _ in range(MOST_ROUNDS):
            await one()

    await asyncio.gather(*(repeat() for _ in range(count)))


async def replays(user: User, count: int) -> None:
    await _at_once(count, lambda: user.call(f"/api/games/{user.game['id']}/replay"))


async def reopening(user: User, count: int) -> None:
    async def reopen() -> None:
        async with user.open(user.game["socket"]) as socket:
            user.answers[(await socket.receive_json()).get("code", "ok")] += 1

    await _at_once(count, reopen)


async def hints(user: User, count: int) -> None:
    async def pester() -> None:
        async with user.open(user.game["socket"]) as socket:
            await socket.receive_json()
            for _ in range(MOST_ROUNDS):
                if (await user.ask(socket, {"type": "hint"}))["type"] == "refused":
                    await asyncio.sleep(0.5)

    await asyncio.gather(*(pester() for _ in range(count)))


async def deals(user: User, count: int) -> None:
    await _at_once(count, lambda: user.start(suits=4))


async def reviews(user: User, count: int) -> None:
    await asyncio.gather(*(user.insist(f"/api/games/{game}/review") for game in user.ended[:count]))


async def deleting(user: User, count: int) -> None:
    await user.submit("/accounts/delete/", confirm="on")


async def pings(user: User, count: int) -> None:
    async def listen(socket: Any) -> None:
        async for message in socket:
            user.answers["ok" if "refused" not in message.data[:20] else json.loads(message.data)["code"]] += 1

    async def watch(delay: float) -> None:
        await asyncio.sleep(delay)
        async with user.open(f"/ws/deals/{user.game['deal']['id']}") as socket, asyncio.TaskGroup() as tasks:
            tasks.create_task(listen(socket))
            with suppress(ConnectionError):
                for _ in range(MOST_ROUNDS):
                    await socket.send_str('{"type":"ping"}')
                    await asyncio.sleep(0.1)

    await asyncio.gather(*(watch(5 * number / count) for number in range(count)))


async def home_pages(user: User, count: int) -> None:
    await _at_once(count, lambda: user.call("/"))
