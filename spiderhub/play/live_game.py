"""A game held in memory while its socket is open."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from typing import Self

import game as rules
from game.hints import is_dead_end
from spiderhub.core.clock import SteadyClock
from spiderhub.core.database import in_database
from spiderhub.core.errors import Refused
from spiderhub.play import ending, logs
from spiderhub.play.models import Game, is_strict
from spiderhub.play.starting import ranked_is_unfinished
from spiderhub.play.writer import Outcome, Write, writer


class MustStayStrict(Exception):
    """A peek or a hint in a game that is required to be strict."""

    code = "strict"


class NoHintsLeft(Exception):
    code = "no_hints_left"


@dataclass(slots=True)
class LiveGame:
    id: str
    player_id: int
    deal_id: str
    ranked: bool
    played: rules.Game
    clock: SteadyClock
    started_at: float | None
    expires_at: float | None
    """Times are those of `clock`."""
    elapsed_ms: int
    hints: int
    hint_limit: int | None
    strict_required: bool
    blocked: bool
    """Whether this may be practice on a deal where the player's ranked game is unfinished."""

    @classmethod
    def of(cls, game: Game) -> Self:
        if game.expires_at and game.deal.closed_at and not game.has_ended:
            # The clock has been set back since the deal closed.
            ending.expire(Game.objects.filter(pk=game.pk))
            game.refresh_from_db()
        started_at = _seconds(game.started_at)
        return cls(
            id=game.pk,
            player_id=game.player_id,
            deal_id=game.deal_id,
            ranked=game.ranked,
            played=logs.replayed(game),
            clock=SteadyClock(started_at + game.elapsed_ms / 1000 if started_at and game.seq else 0),
            started_at=started_at,
            expires_at=_seconds(game.expires_at),
            elapsed_ms=game.elapsed_ms,
            hints=game.hints,
            hint_limit=game.hint_limit,
            strict_required=game.strict_required,
            blocked=not game.ranked,
        )

    def follow(self, game: Game) -> None:
        """Take on what a merge of players, or a hint in another tab, can change in the row."""
        self.ranked, self.expires_at, self.blocked = game.ranked, _seconds(game.expires_at), not game.ranked
        self.strict_required, self.hints = game.strict_required, max(self.hints, game.hints)
        self.hint_limit = game.hint_limit

    @property
    def hints_left(self) -> int | None:
        """A game that began before there was a limit may have taken more."""
        return None if self.hint_limit is None else max(0, self.hint_limit - self.hints)

    def now(self) -> float:
        """The time. Reading it is what expires the game."""
        now = self.clock.now()
        if self.expires_at and self.expires_at <= now:
            self.played = self.played.expire()
        return now

    def state(self) -> dict[str, object]:
        now, played = self.now(), self.played
        view, playing = rules.View.of(played.table), played.status is rules.Status.PLAYING
        return {
            "type": "state",
            "seq": played.seq,
            "status": played.status,
            **view.to_json(),
            "score": played.score,
            "moves": played.moves,
            "undos": played.undos,
            "peeks": played.peeks,
            "strict": is_strict(played.peeks, self.hints),
            "strict_required": self.strict_required,
            "elapsed_ms": self.elapsed_ms,
            "ranked": self.ranked,
            "can_undo": played.can_undo and not (self.strict_required and played.undo_peeks),
            "undo_peeks": played.undo_peeks,
            "dead_end": playing and is_dead_end(view),
            "hints": self.hints,
            "hints_left": self.hints_left,
            "clock_ms": self.started_at and (self._ms_at(now) if playing else self.elapsed_ms),
            "expires_in_ms": int(1000 * (self.expires_at - now)) if playing and self.expires_at else None,
        }

    async def play(
        self,
        action: rules.Action,
        commit: Callable[[Write], Awaitable[Outcome]] = writer.commit,
        ask: Callable[[Callable[[], bool]], Awaitable[bool]] = in_database,
    ) -> Outcome:
        """Check an action, store it, and only then take it on. Raises as `judge` does, or `Refused`."""
        await self.require_unblocked(ask)
        after, write = self.judge(action)
        if (outcome := await commit(write)) is Outcome.STORED:
            self.played, self.elapsed_ms, self.started_at = (
                after,
                write.at_ms,
                self.started_at or _seconds(write.started_at),
            )
        return outcome

    async def require_unblocked(self, ask: Callable[[Callable[[], bool]], Awaitable[bool]] = in_database) -> None:
        """A practice game's actions and hints would scout the deal for its unfinished ranked game."""
        if self.blocked:
            self.blocked = await ask(partial(ranked_is_unfinished, self.player_id, self.deal_id))
        if self.blocked:
            raise Refused("ranked_unfinished")

    def judge(self, action: rules.Action) -> tuple[rules.Game, Write]:
        """The game after `action`, and the write that stores it. Raises `Illegal` or `MustStayStrict`."""
        now = self.now()
        after = self.played.apply(action)
        if self.strict_required and after.peeks > self.played.peeks:
            raise MustStayStrict
        return after, Write(
            self.id,
            self.player_id,
            self.played.seq,
            logs.row_text(action),
            self._ms_at(now),
            after.status,
            after.moves,
            after.undos,
            after.peeks,
            after.score,
            *after.best,
            None if self.started_at else datetime.fromtimestamp(now, UTC),
            None if after.status is rules.Status.PLAYING else datetime.fromtimestamp(now, UTC),
        )

    def _ms_at(self, now: float) -> int:
        return max(self.elapsed_ms, int(1000 * (now - (self.started_at or now))))


def _seconds(moment: datetime | None) -> float | None:
    return moment.timestamp() if moment else None
