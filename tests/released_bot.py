"""The bot in the first release's manual, which plays as a guest with cookies. It resigns when its hints run out."""

import asyncio
import json
import sys
import time

import httpx
from websockets.asyncio.client import connect

site = sys.argv[1].rstrip("/")
web = httpx.Client(base_url=site, timeout=30)
web.get("/api/me")
web.headers["X-CSRFToken"] = web.cookies["csrftoken"]
web.headers["Origin"] = site
while (started := web.post("/api/games", json={"suits": 1, "daily": "today"})).status_code == 503:
    time.sleep(1)
game = started.raise_for_status().json()


async def ask(socket, **command):
    await socket.send(json.dumps(command))
    while (reply := json.loads(await socket.recv()))["type"] not in ("state", "hints", "refused"):
        pass
    if reply.get("code") in ("too_fast", "busy"):
        await asyncio.sleep(1)
        return await ask(socket, **command)
    return reply


async def play():
    cookie = {"Cookie": f"sessionid={web.cookies['sessionid']}"}
    async with connect(
        site.replace("http", "ws", 1) + game["socket"], origin=site, additional_headers=cookie
    ) as socket:
        state = json.loads(await socket.recv())
        while state["status"] == "playing":
            kind, *numbers = ((await ask(socket, type="hint")).get("actions") or [["resign"]])[0]
            fields = dict(zip(["from", "to", "count"], numbers, strict=False))
            state = await ask(socket, type=kind, seq=state["seq"], **fields)


asyncio.run(play())
print(json.dumps(web.get(f"/api/deals/{game['deal']['id']}/leaderboard").json()["you"]))
