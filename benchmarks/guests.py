"""Guests by the thousand, on one event loop."""

import asyncio
import gc
import json
import resource
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from typing import Any

import aiohttp
import msgspec

from tests.server import PATIENCE, command_for

_ARRIVING_AT_ONCE = 20

resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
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

    def __init__(self, url: str) -> None:
        jar, timeout = aiohttp.CookieJar(unsafe=True), aiohttp.ClientTimeout(PATIENCE)
        connector = aiohttp.TCPConnector(limit=6)
        self.web = aiohttp.ClientSession(
            url, connector=connector, cookie_jar=jar, timeout=timeout, raise_for_status=True
        )
        self.url, self.seq = url, 0

    async def get(self, path: str) -> str:
        async with self.web.get(path) as response:
            return (await response.read()).decode(errors="replace")

    async def start(self, **body: object) -> None:
        await self.get("/api/me")
        token = next(cookie.value for cookie in self.web.cookie_jar if cookie.key == "csrftoken")
        async with self.web.post("/api/games", json=body, headers={"X-CSRFToken": token}) as response:
            self.game = await response.json()

    async def sit(self) -> None:
        """Open the game's socket, and wait for the cards."""
        self.socket = await self.web.ws_connect(self.game["socket"], origin=self.url)
        self.seq = (await self.socket.receive_json(timeout=PATIENCE))["seq"]

    async def act(self, line: list[list[Any]]) -> None:
        at = self.seq % (2 * len(line) - 2)
        await self.socket.send_str(json.dumps(command_for(line[at] if at < len(line) - 1 else ["undo"], self.seq)))
        text = await self.socket.receive_str(timeout=PATIENCE)
        if _decode(text).type == "refused":
            raise RuntimeError(f"An action was refused: {text}")
        self.seq += 1


@asynccontextmanager
async def guests(url: str, count: int, **body: object) -> AsyncIterator[list[Guest]]:
    """Each has started a game, but not yet opened its socket."""
    turns = asyncio.Semaphore(_ARRIVING_AT_ONCE)

    async def arrive(guest: Guest) -> Guest:
        async with turns:
            await guest.start(**body)
        return guest

    async with AsyncExitStack() as stack:
        everyone = [Guest(url) for _ in range(count)]
        for guest in everyone:
            stack.push_async_callback(guest.web.close)
        yield await asyncio.gather(*map(arrive, everyone))


async def seat(everyone: list[Guest]) -> None:
    for start in range(0, len(everyone), _ARRIVING_AT_ONCE):
        await asyncio.gather(*(guest.sit() for guest in everyone[start : start + _ARRIVING_AT_ONCE]))
