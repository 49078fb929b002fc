"""What can be shown of a game once it has been played: its frames and its record."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from itertools import repeat

import msgspec

from game import Status
from spiderhub.accounts.models import Player
from spiderhub.core import limits, process_pools, waiting
from spiderhub.core.fair_queue import Asker
from spiderhub.deals.models import Deal
from spiderhub.play import frames, logs, sealing
from spiderhub.play.models import Game

LONG_GAME = 500
"""With more actions than this, a replay takes longer than a page does."""


def replay(game: Game, viewer: Player | None, asker: Asker) -> msgspec.Raw:
    sealing.require_watchable(game, viewer)
    return from_log(game, asker, frames.replay)


def record(game: Game, viewer: Player | None, asker: Asker) -> msgspec.Raw:
    sealing.require_open_record(game, viewer)
    return from_log(game, asker, frames.record, bytes.fromhex(game.deal.key), game.status == Status.EXPIRED)


def solution(deal: Deal, viewer: Player | None, asker: Asker) -> msgspec.Raw:
    sealing.require_unsealed(deal, viewer)
    limits.REPLAYS.spend(asker)
    return msgspec.Raw(frames.replay(deal.cards, deal.winning_line, repeat(None)))


def from_log(game: Game, asker: Asker, encode: Callable[..., bytes], *args: object) -> msgspec.Raw:
    """`encode` of the game's deck, actions and times. A long game's log is not even read until its turn comes."""
    limits.REPLAYS.spend(asker)
    if game.seq <= LONG_GAME:
        return msgspec.Raw(encode(game.deal.cards, *logs.read(game), *args))
    with turn_for(game.seq, asker):
        return msgspec.Raw(process_pools.REQUESTS.run(encode, game.deal.cards, *logs.read(game), *args))


def turn_for(actions: int, asker: Asker) -> AbstractContextManager[object]:
    """Wraps work on so many logged actions. A server does one long piece at a time, which bounds its memory."""
    return waiting.turn(process_pools.REPLAY_QUEUE, asker) if actions > LONG_GAME else nullcontext()
