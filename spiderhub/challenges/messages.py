"""The challenge socket's messages. Each row is encoded once for all who watch, and only a watcher's own is redone."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import msgspec

from game import Status
from spiderhub.challenges import progress
from spiderhub.challenges.standings import Listed, Standings
from spiderhub.play.entries import Counts
from spiderhub.realtime.sockets import to_text

LEADERS = 12
"""How many rows a table has room for."""
GHOSTS = 5
"""The best of the rivals who have finished are ghosts."""


class _Rival(msgspec.Struct):
    name: str | None
    place: int | None
    status: str | None
    runs: int
    turned: int
    elapsed_ms: int
    moves: int
    you: bool = False
    ghost: object = msgspec.UNSET


class _EncodedRows:
    def __init__(self, rows: Sequence[Listed[msgspec.Struct]], shown: int | None = None) -> None:
        """Everyone is sent the first `shown` rows, and a player their own wherever it stands."""
        self._rows = rows
        self._shared: list[object] = [msgspec.Raw(msgspec.json.encode(row.shown)) for row in rows[:shown]]
        self._indexes = defaultdict[int | None, list[int]](list)
        for index, row in enumerate(rows):
            self._indexes[row.player_id].append(index)
        self._indexes.pop(None, None)

    def has(self, viewer_id: int | None) -> bool:
        return viewer_id in self._indexes

    def told_to(self, viewer_id: int | None) -> list[object]:
        told = self._shared.copy()
        for index in self._indexes.get(viewer_id, ()):
            told[index : index + 1] = [self._rows[index].told_to(viewer_id)]
        return told


class Messages:
    def __init__(self, standings: Standings) -> None:
        """It may read the database. Nothing else here does."""
        self.standings = standings
        self._ghosts = _ghosts_of(standings)

    def whole(self, viewer_id: int | None) -> str:
        """The `challenge` message."""
        seated = self._entries.has(viewer_id) or self._waiting.has(viewer_id)
        return self._whole_for(viewer_id) if seated else self._whole_for_anyone

    def for_table(self, viewer_id: int | None) -> str:
        """The `rivals` message."""
        return to_text(self._table_fields | {"entries": self._rivals.told_to(viewer_id)})

    def _whole_for(self, viewer_id: int | None) -> str:
        rows = {"entries": self._entries.told_to(viewer_id), "waiting": self._waiting.told_to(viewer_id)}
        can_start = viewer_id in self.standings.starters
        return to_text({"type": "challenge", **self._terms, "can_start": can_start, **rows})

    @cached_property
    def _terms(self) -> dict[str, Any]:
        return dict(msgspec.to_builtins(self.standings.terms))

    @cached_property
    def _whole_for_anyone(self) -> str:
        return self._whole_for(None)

    @cached_property
    def _entries(self) -> _EncodedRows:
        return _EncodedRows(self.standings.entries)

    @cached_property
    def _waiting(self) -> _EncodedRows:
        return _EncodedRows(self.standings.waiting)

    @cached_property
    def _table_fields(self) -> dict[str, Any]:
        ended = sum(row.counts.status != Status.PLAYING and not row.struck for row in self.standings.rows)
        terms = {name: self._terms[name] for name in ("open", "kind", "race", "time_counts")}
        return {"type": "rivals", **terms, **self.standings.details.terms, "ended": ended}

    @cached_property
    def _rivals(self) -> _EncodedRows:
        rows = sorted((row for row in self.standings.rows if not row.struck), key=lambda row: row.place is None)
        playing = [_rival(row.player_id, row.name, row.place, row.counts) for row in rows]
        for row, rival in zip(rows, playing, strict=True):
            if ghost := self._ghosts.get(row.game_id):
                rival.shown.ghost = ghost
        waiting = [_rival(each.player_id, each.shown.name, None, None) for each in self.standings.waiting]
        return _EncodedRows([*playing, *waiting], LEADERS)


def _ghosts_of(standings: Standings) -> dict[str | None, object]:
    """By game. A challenge that nobody is playing has none."""
    in_play = [row.counts.status == Status.PLAYING for row in standings.rows]
    if not (standings.challenge.policy.has_ghosts and any(in_play)):
        return {}
    ended = [row for row, playing in zip(standings.rows, in_play, strict=True) if row.place and not playing]
    return {row.game_id: progress.ghost(row.game_id, row.seq) for row in ended[:GHOSTS] if row.game_id}


def _rival(player_id: int | None, name: str | None, place: int | None, counts: Counts | None) -> Listed[_Rival]:
    status, runs, turned = (counts.status, counts.runs, counts.turned) if counts else (None, 0, 0)
    # The clock and moves of a game in play are left out, or every move would change what its table is sent.
    elapsed_ms, moves = (counts.elapsed_ms, counts.moves) if counts and status != Status.PLAYING else (0, 0)
    return Listed(player_id, _Rival(name, place, status, runs, turned, elapsed_ms, moves))
