"""What can be shown of a game once it has been played: its frames and its record."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractContextManager, asynccontextmanager, nullcontext
from itertools import repeat
from typing import TypeVar

from game import Status
from spiderhub.accounts.models import Player
from spiderhub.core import limits, process_pools, waiting
from spiderhub.core.askers import Asker
from spiderhub.core.replies import Encoded
from spiderhub.deals.models import Deal
from spiderhub.play import frames, logs, sealing
from spiderhub.play.models import Game

T = TypeVar("T")

LONG_GAME = 500
"""With more actions than this, a replay takes longer than a page does."""


def replay(game: Game, viewer: Player | None) -> Encoded[frames.Replay]:
    sealing.require_watchable(game, viewer)
    return from_log(game, frames.replay)


def record(game: Game, viewer: Player | None) -> Encoded[frames.Record]:
    sealing.require_open_record(game, viewer)
    return from_log(game, frames.record, bytes.fromhex(game.deal.key), game.status == Status.EXPIRED)


def solution(deal: Deal, viewer: Player | None) -> Encoded[frames.Replay]:
    sealing.require_unsealed(deal, viewer)
    limits.REPLAYS.spend()
    return frames.replay(deal.cards, deal.winning_line, repeat(None))


def from_log(game: Game, encode: Callable[..., Encoded[T]], *args: object) -> Encoded[T]:
    """`encode` of the game's deck, actions and times. A long game's log is not even read until its turn comes."""
    limits.REPLAYS.spend()
    if game.seq <= LONG_GAME:
        return encode(game.deal.cards, *logs.read(game), *args)
    with turn_for(game.seq):
        return process_pools.REQUESTS.run(encode, game.deal.cards, *logs.read(game), *args)


def turn_for(actions: int) -> AbstractContextManager[object]:
    """Wraps work on so many logged actions. A server does one long piece at a time, which bounds its memory."""
    return waiting.turn(process_pools.REPLAY_QUEUE) if actions > LONG_GAME else nullcontext()


@asynccontextmanager
async def turn_for_a_socket(actions: int, asker: Asker) -> AsyncIterator[None]:
    """As `turn_for`, on the event loop. Long games that loaded together would take every database thread."""
    if actions <= LONG_GAME:
        yield
        return
    turn = process_pools.REPLAY_QUEUE.turn(asker)
    try:
        await asyncio.shield(asyncio.wrap_future(turn.granted))
        yield
    finally:
        process_pools.REPLAY_QUEUE.leave(turn)
