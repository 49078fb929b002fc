"""Writing entries, with the tallies following. The caller holds the lock of every player concerned."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from spiderhub.core import bulk
from spiderhub.leaderboards.entries import Values
from spiderhub.realtime.pubsub import pubsub


class _Key(NamedTuple):
    board: str
    player_id: int


class _TallyChange(NamedTuple):
    board: str
    band: int
    marks: int
    change: int


_COLUMNS = ", ".join(Values._fields)
_DELETE = "DELETE FROM leaderboards_entry WHERE (board, player_id) IN ({rows})"
# SQLite needs a WHERE to tell ON CONFLICT from a join's ON.
_UPSERT = f"""
    INSERT INTO leaderboards_entry ({_COLUMNS}, screening_due)
    SELECT {_COLUMNS}, game_id IS NOT NULL FROM ({{rows}}) AS v WHERE true
    ON CONFLICT (player_id, board) DO UPDATE SET {", ".join(f"{name} = excluded.{name}" for name in Values._fields[2:])}
"""
_RETALLY = """
    INSERT INTO leaderboards_tally (board, band, marks, count) SELECT * FROM ({rows}) AS v WHERE true
    ON CONFLICT (board, band, marks) DO UPDATE SET count = leaderboards_tally.count + excluded.count
"""


def board_topic(board: str) -> str:
    """`board` is a deal's id, or the key of a period's board."""
    return f"board:{board}"


def results_topic(player_id: int) -> str:
    """One of the player's entries has come, changed or gone, on any board."""
    return f"results:{player_id}"


class Changes:
    """One transaction's changes. Tallies are what all players share, so they are written last and held briefly."""

    def __init__(self) -> None:
        self._tallies = Counter[tuple[str, int, int]]()
        self._players: set[int] = set()

    def replace(self, old: Iterable[Values], new: Iterable[Values]) -> None:
        """Write `new` in place of `old`, which are as stored."""
        before, after = set(old), set(new)
        gone, written = before - after, after - before
        self._tallies.subtract((row.board, row.band, row.marks) for row in gone)
        self._tallies.update((row.board, row.band, row.marks) for row in written)
        self._players.update(row.player_id for row in gone | written)
        emptied = {_Key(*row[:2]) for row in gone} - {_Key(*row[:2]) for row in written}
        bulk.execute(_DELETE, list(emptied))
        bulk.execute(_UPSERT, list(written))

    def finish(self) -> None:
        bulk.execute(_RETALLY, [_TallyChange(*key, change) for key, change in sorted(self._tallies.items()) if change])
        for board in {board for board, _, _ in self._tallies}:
            pubsub.publish_on_commit(board_topic(board))
        for player_id in self._players:
            pubsub.publish_on_commit(results_topic(player_id))
