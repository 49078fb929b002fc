"""Guests by the thousand, on one event loop."""

import asyncio
import gc
import json
import secrets
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from typing import Any

import aiohttp
import msgspec

from benchmarks.sites import cpu_seconds
from tests.server import PATIENCE, Server, command_for

_ARRIVING_AT_ONCE = 20

Line = list[list[Any]]

# The pauses of this process would be taken for the server's.
gc.disable()


class _Reply(msgspec.Struct):
    type: str
    seq: int = -1


_decode = msgspec.json.Decoder(_Reply).decode


class Guest:
    """A browser of its own. It plays a winning line but for the last action, undoes it all, and begins again."""

    game: dict[str, Any]
    socket: aiohttp.ClientWebSocketResponse[Any]

    def __init__(self, url: str, cookies: dict[str, str] | None = None) -> None:
        jar, timeout = aiohttp.CookieJar(unsafe=True), aiohttp.ClientTimeout(PATIENCE)
        jar.update_cookies(cookies or {})
        connector = aiohttp.TCPConnector(limit=6)
        self.web = aiohttp.ClientSession(
            url, connector=connector, cookie_jar=jar, timeout=timeout, raise_for_status=True
        )
        self.url, self.seq = url, 0

    async def get(self, path: str) -> str:
        async with self.web.get(path) as response:
            return (await response.read()).decode(errors="replace")

    async def post(self, path: str, **body: object) -> Any:
        """As in the pages' script, a token is asked for only if no page has set one."""
        if not self._token:
            await self.get("/api/me")
        headers = {"X-CSRFToken": self._token, "Idempotency-Key": secrets.token_hex(16)}
        async with self.web.post(path, json=body, headers=headers) as response:
            return await response.json()

    async def start(self, **body: object) -> None:
        self.game = await self.post("/api/games", **body)

    @property
    def _token(self) -> str:
        return next((cookie.value for cookie in self.web.cookie_jar if cookie.key == "csrftoken"), "")

    async def sit(self) -> None:
        """Open the game's socket, and wait for the cards."""
        self.socket = await self.web.ws_connect(self.game["socket"], origin=self.url)
        self.seq = (await self.socket.receive_json(timeout=PATIENCE))["seq"]

    async def act(self, line: Line) -> None:
        at = self.seq % (2 * len(line) - 2)
        await self.send(line[at] if at < len(line) - 1 else ["undo"])

    async def send(self, action: list[Any]) -> None:
        await self.socket.send_str(json.dumps(command_for(action, self.seq)))
        text = await self.socket.receive_str(timeout=PATIENCE)
        if _decode(text).type == "refused":
            raise RuntimeError(f"An action was refused: {text}")
        self.seq += 1


@asynccontextmanager
async def guests(
    url: str, count: int, cookies: Sequence[dict[str, str]] = (), /, **body: object
) -> AsyncIterator[list[Guest]]:
    """Each has started a game, but not yet opened its socket. The first are the players whose `cookies` are given."""
    turns = asyncio.Semaphore(_ARRIVING_AT_ONCE)

    async def arrive(guest: Guest) -> Guest:
        async with turns:
            await guest.start(**body)
        return guest

    async with AsyncExitStack() as stack:
        everyone = [Guest(url, theirs) for theirs in cookies] + [Guest(url) for _ in range(count - len(cookies))]
        for guest in everyone:
            stack.push_async_callback(guest.web.close)
        yield await asyncio.gather(*map(arrive, everyone))


async def seat(everyone: list[Guest]) -> None:
    for start in range(0, len(everyone), _ARRIVING_AT_ONCE):
        await asyncio.gather(*(guest.sit() for guest in everyone[start : start + _ARRIVING_AT_ONCE]))


async def busy(server: Server, everyone: list[Guest], line: Line, actions: int) -> tuple[float, float]:
    """Each sends its next action as soon as the last is answered. Gives actions a second, and the worker's µs each."""

    async def play(guest: Guest) -> None:
        for _ in range(actions):
            await guest.act(line)

    began, cpu, total = time.perf_counter(), cpu_seconds(server), actions * len(everyone)
    await asyncio.gather(*map(play, everyone))
    return total / (time.perf_counter() - began), 1e6 * (cpu_seconds(server) - cpu) / total
