"""Every lock on the database's rows, and the one order in which a transaction takes them.

1. `players`: their name and account, their friendships, which games they have, their ratings, and their entries on the
   boards. Then their reminders' preferences. Then `recounts`, the queue of changes to tallies. Then `rivalries`: two
   friends' tally and meetings.
2. `match_queue`: who is paired with whom, in one suit count.
3. `clubs`: the members and seasons. Then `tournaments`: the entrants and rounds.
4. `games`: the log, the counts, and the review and flags that refer to them.
5. `challenges`: the seats, invitations and results, and a match's sides.
6. A deal's row, then the boards' tallies in the order of their keys. The statement that writes one locks it.
7. The record of a request that has an idempotency key.

A transaction may skip a kind and may lock a row again, but never waits for a row of an earlier kind, and takes all that
it needs of one kind in one call, which sorts them. So no two can deadlock. `claim` never waits, and may come anywhere.

Renaming or deleting a player is a transaction's last write. PostgreSQL then locks the row more strongly, against the
checks of foreign keys that other transactions make as they commit.

On SQLite a transaction has the whole database to itself, and these only read.
"""

from collections.abc import Iterable
from typing import Any, TypeVar

from django.apps import apps
from django.db import OperationalError, connection
from django.db.models import Model, QuerySet
from psycopg.errors import LockNotAvailable

from spiderhub.core.errors import Refused

M = TypeVar("M", bound=Model)

_MATCH_QUEUES = 1
_stuck_queues: set[int] = set()


def players(ids: Iterable[int]) -> set[int]:
    """Lock these players, and give those that exist."""
    return set(_lock("accounts.Player", ids))


def player(row: M, *others: int) -> M:
    """Lock a player, with any others, and give their row as it is now. Raises `forbidden` once they are leaving."""
    if others:
        players([row.pk, *others])
    rows: Any = apps.get_model("accounts.Player").objects.filter(pk=row.pk).select_for_update(no_key=True)
    for found in rows:
        if not found.leaving:
            return found  # type: ignore[no-any-return]
    raise Refused("forbidden")


def recounts(ids: Iterable[int]) -> list[int]:
    """Lock these recounts, and give those that have yet to be done."""
    return _lock("rivals.Recount", ids)


def rivalries(ids: Iterable[int]) -> list[int]:
    """Lock these rivalries, and give those that exist."""
    return _lock("rivals.Rivalry", ids)


def match_queue(suits: int) -> None:
    """A queue has no row, so this is an advisory lock. It ends with the transaction, and so works through a pooler.

    After a wait times out, callers fail at once until one gets the lock. Otherwise they would tie up every view thread.
    """
    if connection.vendor != "postgresql":
        return
    with connection.cursor() as cursor:
        if suits in _stuck_queues:
            if not cursor.execute("SELECT pg_try_advisory_xact_lock(%s, %s)", [_MATCH_QUEUES, suits]).fetchone()[0]:
                raise Refused("unavailable")
            _stuck_queues.discard(suits)
            return
        try:
            cursor.execute("SELECT pg_advisory_xact_lock(%s, %s)", [_MATCH_QUEUES, suits])
        except OperationalError as error:
            if was_held(error):
                _stuck_queues.add(suits)
            raise


def clubs(ids: Iterable[str]) -> list[str]:
    """Lock these clubs, and give those that exist."""
    return _lock("clubs.Club", ids)


def tournaments(codes: Iterable[str]) -> list[str]:
    """Lock these tournaments, and give those that exist."""
    return _lock("tournaments.Tournament", codes)


def games(ids: Iterable[str]) -> list[str]:
    """Lock these games, and give those that exist."""
    return _lock("play.Game", ids)


def challenges(codes: Iterable[str]) -> list[str]:
    """Lock these challenges, and give those that exist."""
    return _lock("challenges.Challenge", codes)


def claim(rows: QuerySet[M], most: int, *, with_related: Iterable[str] = ()) -> list[M]:
    """Lock and give up to `most` rows that nobody else holds, so that the jobs of several processes share a queue."""
    return list(rows.select_for_update(no_key=True, skip_locked=True, of=("self", *with_related))[:most])


def skip_locked(table: str) -> str:
    """The SQL clause with which a statement claims rows of `table`."""
    return f"FOR NO KEY UPDATE OF {table} SKIP LOCKED" if connection.vendor == "postgresql" else ""


def do_not_wait() -> None:
    """For the rest of this transaction, a lock that is held elsewhere raises an error that `was_held` knows."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SET LOCAL lock_timeout = '5ms'")


def was_held(error: Exception) -> bool:
    return isinstance(error, OperationalError) and isinstance(error.__cause__, LockNotAvailable)


def _lock(model: str, keys: Iterable[Any]) -> list[Any]:
    # The weaker lock lets other transactions go on inserting rows that refer to these.
    rows = apps.get_model(model)._default_manager.filter(pk__in=list(keys)).select_for_update(no_key=True)
    return list(rows.order_by("pk").values_list("pk", flat=True))
