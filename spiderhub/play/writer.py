"""Group commit: one thread takes whatever actions are waiting, and makes them durable in one transaction.

A batch is two statements whatever its size. The ORM has no conditional update of many rows, so they are SQL, and the
batch travels as one JSON parameter, which both databases unpack faster than Python can bind its values.
"""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor
from enum import Enum, auto
from functools import cache
from typing import NamedTuple

import msgspec
from django.db import InterfaceError, OperationalError, connection, transaction

from game import Status
from spiderhub.core import metrics
from spiderhub.play.signals import ranked_games_ended

logger = logging.getLogger(__name__)

MAX_BATCH = 500


class Write(NamedTuple):
    """An action made at `seq`, and the game's counts after it. Times are UTC, as Django spells them for SQLite."""

    game: str
    player: int
    ranked: bool
    seq: int
    action: str
    at_ms: int
    status: str
    moves: int
    undos: int
    score: int
    runs: int
    turned: int
    started_at: str | None
    ended_at: str | None


class Outcome(Enum):
    STORED = auto()
    LOST = auto()
    """The game is no longer at that `seq`, in play, or that player's."""
    UNKNOWN = auto()
    """The database failed, perhaps after it had stored the action."""


_UPDATE = """
    UPDATE play_game SET
        seq = w.seq + 1, status = w.status, moves = w.moves, undos = w.undos, score = w.score, runs = w.runs,
        turned = w.turned, elapsed_ms = w.at_ms, started_at = COALESCE(play_game.started_at, w.started_at),
        ended_at = w.ended_at, board_due = play_game.ranked AND w.ended_at IS NOT NULL
    FROM ({batch}) AS w
    WHERE play_game.id = w.game AND play_game.seq = w.seq AND play_game.player_id = w.player
        AND play_game.ended_at IS NULL
    RETURNING play_game.id
"""
_INSERT = "INSERT INTO play_step (game_id, seq, action, at_ms) SELECT game, seq, action, at_ms FROM ({batch}) AS w"


@cache
def _statements(vendor: str) -> tuple[str, str]:
    def column(index: int, name: str) -> str:
        if vendor == "sqlite":
            return f"json_extract(value, '$[{index}]') AS {name}"
        kind = {int: "bigint", bool: "boolean", str: "text"}.get(Write.__annotations__[name], "timestamptz")
        return f"(value ->> {index})::{kind} AS {name}"

    rows = "json_each(%s)" if vendor == "sqlite" else "jsonb_array_elements(%s::jsonb)"
    batch = f"SELECT {', '.join(column(*field) for field in enumerate(Write._fields))} FROM {rows}"
    return _UPDATE.format(batch=batch), _INSERT.format(batch=batch)


def _transact(writes: list[Write]) -> list[Outcome]:
    update, insert = _statements(connection.vendor)
    with metrics.COMMIT_SECONDS.time(), transaction.atomic(), connection.cursor() as cursor:
        cursor.execute(update, [msgspec.json.encode(writes).decode()])
        won = {game for (game,) in cursor.fetchall()}
        stored = [write for write in writes if write.game in won]
        cursor.execute(insert, [msgspec.json.encode(stored).decode()])
        if ended := [write.game for write in stored if write.ranked and write.status != Status.PLAYING]:
            ranked_games_ended.send(None, game_ids=ended)
    metrics.ACTIONS.inc(len(stored))
    return [Outcome.STORED if write.game in won else Outcome.LOST for write in writes]


def store(writes: list[Write]) -> list[Outcome]:
    """Commit writes to different games. If the batch fails each is tried alone, so that one game harms no other."""
    try:
        return _transact(writes)
    except Exception:
        connection.close()
    outcomes: list[Outcome] = []
    for write in writes:
        try:
            outcomes += _transact([write])
        except Exception as error:
            logger.warning("An action could not be stored", exc_info=error)
            connection.close()
            if isinstance(error, OperationalError | InterfaceError):
                break
            outcomes.append(Outcome.UNKNOWN)
    outcomes += [Outcome.UNKNOWN] * (len(writes) - len(outcomes))
    metrics.COMMIT_FAILURES.inc(outcomes.count(Outcome.UNKNOWN))
    return outcomes


class Writer:
    def __init__(self) -> None:
        # The thread keeps its connection, so that a move never queues behind pages for one.
        self.thread = ThreadPoolExecutor(1, "writer")
        self._waiting: list[tuple[Write, asyncio.Future[Outcome]]] = []
        self._draining: asyncio.Task[None] | None = None

    def commit(self, write: Write) -> asyncio.Future[Outcome]:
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
