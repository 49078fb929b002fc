"""Tells the apps that wait for a game that its player is at the table, even while they make no move."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from django.dispatch import Signal

from game import Status
from spiderhub.core.database import STORAGE_ERRORS, in_database
from spiderhub.play.live_game import LiveGame

HEARTBEAT_SECONDS: float = 30

player_present = Signal()
"""Sent with `player_id` and `deal_id` while a game that had a shared start has an open socket."""


async def report(live: LiveGame) -> None:
    with suppress(*STORAGE_ERRORS):
        await in_database(player_present.send, None, player_id=live.player_id, deal_id=live.deal_id)


def keep_reporting(current: Callable[[], LiveGame]) -> asyncio.Task[None]:
    """Until it is cancelled or the game ends. A move shows presence by itself, so only a pause costs a write."""
    return asyncio.create_task(_heartbeat(current))


async def _heartbeat(current: Callable[[], LiveGame]) -> None:
    while current().played.status is Status.PLAYING:
        seq = current().played.seq
        await asyncio.sleep(HEARTBEAT_SECONDS)
        if current().played.seq == seq:
            await report(current())
