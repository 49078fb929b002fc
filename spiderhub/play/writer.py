"""Group commit: one thread takes whatever actions are waiting, and makes them durable in one transaction.

A batch is two statements whatever its size. The thread never waits for a row's lock: an action that meets one goes in
a later batch, so that it holds up no other game.

Each game's update is conditional on its `seq`, so the database settles any race between tabs or servers.
"""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from enum import Enum, auto
from functools import cache
from typing import NamedTuple

from django.db import InterfaceError, OperationalError, connection, transaction

from spiderhub.core import bulk, locks, metrics
from spiderhub.play import ending
from spiderhub.play.models import Game

logger = logging.getLogger(__name__)

MAX_BATCH = 500
LOCKED_PAUSE_SECONDS = 0.02
LOCKED_TRIES = 500


class Write(NamedTuple):
    """An action made at `seq`, and the game's counts after it."""

    game: str
    player: int
    seq: int
    action: str
    at_ms: int
    status: str
    moves: int
    undos: int
    peeks: int
    score: int
    runs: int
    turned: int
    started_at: datetime | None
    ended_at: datetime | None


class Outcome(Enum):
    STORED = auto()
    LOST = auto()
    """The game is no longer at that `seq`, in play, or that player's."""
    LOCKED = auto()
    """Nothing was stored, because another transaction holds a row that it needs."""
    UNKNOWN = auto()
    """The database failed, perhaps after it had stored the action."""


_UPDATE = """
    UPDATE play_game SET
        seq = w.seq + 1, status = w.status, moves = w.moves, undos = w.undos, peeks = w.peeks, score = w.score,
        runs = w.runs, turned = w.turned, elapsed_ms = w.at_ms,
        started_at = COALESCE(play_game.started_at, w.started_at), ended_at = w.ended_at
    FROM ({batch}) AS w
    WHERE play_game.id = w.game AND play_game.seq = w.seq AND play_game.player_id = w.player
        AND play_game.ended_at IS NULL
    RETURNING play_game.id
"""
_UNLOCKED = "SELECT b.* FROM ({batch}) AS b, LATERAL (SELECT FROM play_game AS g WHERE g.id = b.game {claim}) AS free"
_INSERT = "INSERT INTO play_step (game_id, seq, action, at_ms) SELECT game, seq, action, at_ms FROM ({batch}) AS w"


@cache
def _statements(vendor: str) -> tuple[str, str]:
    batch, claim = bulk.select(Write, vendor), locks.skip_locked("g")
    unlocked = _UNLOCKED.format(batch=batch, claim=claim) if claim else batch
    return _UPDATE.format(batch=unlocked), _INSERT.format(batch=batch)


def _transact(writes: list[Write]) -> list[Outcome]:
    (update, insert), batch = _statements(connection.vendor), bulk.parameter(writes)
    with metrics.COMMIT_SECONDS.time(), transaction.atomic(), connection.cursor() as cursor:
        cursor.execute(update, [batch])
        outcomes = {game: Outcome.STORED for (game,) in cursor.fetchall()}
        stored = [write for write in writes if write.game in outcomes]
        if len(stored) < len(writes):
            batch = bulk.parameter(stored)
            outcomes |= _why_not([write for write in writes if write.game not in outcomes])
        cursor.execute(insert, [batch])
        if ended := [write.game for write in stored if write.ended_at]:
            locks.do_not_wait()
            ending.announce(ended)
    metrics.ACTIONS.inc(len(stored))
    return [outcomes[write.game] for write in writes]


def _why_not(writes: list[Write]) -> dict[str, Outcome]:
    in_play = Game.objects.filter(pk__in=[write.game for write in writes], ended_at=None)
    current = set(in_play.values_list("pk", "player", "seq"))
    return {w.game: Outcome.LOCKED if (w.game, w.player, w.seq) in current else Outcome.LOST for w in writes}


def store(writes: list[Write], *, reconnect: bool = True) -> list[Outcome]:
    """Commit writes to different games. A batch that fails is halved, so that one game harms no other."""
    try:
        return _transact(writes)
    except Exception as error:
        if locks.was_held(error):
            if len(writes) == 1:
                return [Outcome.LOCKED]
        else:
            connection.close()
            database_is_away = isinstance(error, OperationalError | InterfaceError)
            if database_is_away and reconnect:
                return store(writes, reconnect=False)
            if database_is_away or len(writes) == 1:
                logger.warning("An action could not be stored", exc_info=error)
                metrics.COMMIT_FAILURES.inc(len(writes))
                return [Outcome.UNKNOWN] * len(writes)
    half = len(writes) // 2
    return store(writes[:half]) + store(writes[half:])


class Writer:
    def __init__(self) -> None:
        # The thread keeps its connection, so that a move never queues behind pages for one.
        self.thread = ThreadPoolExecutor(1, "writer")
        self._waiting: list[tuple[Write, asyncio.Future[Outcome]]] = []
        self._draining: asyncio.Task[None] | None = None

    async def commit(self, write: Write) -> Outcome:
        """Never `LOCKED`: a lock that outlasts the tries counts as a failure of the database."""
        for _ in range(LOCKED_TRIES):
            if (outcome := await self._enqueue(write)) is not Outcome.LOCKED:
                return outcome
            await asyncio.sleep(LOCKED_PAUSE_SECONDS)
        metrics.COMMIT_FAILURES.inc()
        return Outcome.UNKNOWN

    def _enqueue(self, write: Write) -> asyncio.Future[Outcome]:
        outcome: asyncio.Future[Outcome] = asyncio.get_running_loop().create_future()
        self._waiting.append((write, outcome))
        if self._draining is None:
            self._draining = asyncio.create_task(self._drain())
        return outcome

    async def _drain(self) -> None:
        try:
            while batch := self._next_batch():
                writes = [write for write, _ in batch]
                outcomes = await asyncio.get_running_loop().run_in_executor(self.thread, store, writes)
                for (_, future), outcome in zip(batch, outcomes, strict=True):
                    if not future.done():
                        future.set_result(outcome)
        finally:
            self._draining = None

    def _next_batch(self) -> list[tuple[Write, asyncio.Future[Outcome]]]:
        """A second tab's write to a game waits for the next batch, where it meets the first one's result."""
        waiting, self._waiting = self._waiting, []
        batch: dict[str, tuple[Write, asyncio.Future[Outcome]]] = {}
        for item in waiting:
            if item[0].game in batch or len(batch) == MAX_BATCH:
                self._waiting.append(item)
            else:
                batch[item[0].game] = item
        return list(batch.values())


writer = Writer()
