"""A game held in memory while its socket is open."""

from dataclasses import dataclass
from datetime import datetime
from typing import Self

from django.db.models import F
from django.utils import timezone

import game as rules
from game.hints import is_dead_end
from spiderhub.play.models import Game, encode_action, ms_between
from spiderhub.play.starting import ranked_is_unfinished
from spiderhub.play.writer import Write


@dataclass(slots=True)
class LiveGame:
    id: str
    player_id: int
    deal_id: str
    ranked: bool
    played: rules.Game
    started_at: datetime | None
    expires_at: datetime | None
    elapsed_ms: int
    hints: int
    blocked: bool
    """Whether this is practice on a deal where the player's ranked game was unfinished when last looked at."""

    @classmethod
    def of(cls, game: Game) -> Self:
        live = cls(
            id=game.pk,
            player_id=game.player_id,
            deal_id=game.deal_id,
            ranked=game.ranked,
            played=game.replayed(),
            started_at=game.started_at,
            expires_at=game.expires_at,
            elapsed_ms=game.elapsed_ms,
            hints=game.hints,
            blocked=False,
        )
        live.check_blocked()
        return live

    def check_blocked(self) -> None:
        self.blocked = not self.ranked and ranked_is_unfinished(self.player_id, self.deal_id)

    def now(self) -> datetime:
        """The time. Reading it is what expires the game."""
        now = timezone.now()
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
            "elapsed_ms": self.elapsed_ms,
            "ranked": self.ranked,
            "can_undo": played.can_undo,
            "dead_end": playing and is_dead_end(view),
            "hints": self.hints,
            "clock_ms": self.started_at and (self._clock(now) if playing else self.elapsed_ms),
            "expires_in_ms": ms_between(now, self.expires_at) if playing and self.expires_at else None,
        }

    def write_for(self, action: rules.Action, after: rules.Game, now: datetime) -> Write:
        ended = after.status is not rules.Status.PLAYING
        return Write(
            self.id,
            self.player_id,
            self.ranked,
            self.played.seq,
            encode_action(action),
            self._clock(now),
            after.status,
            after.moves,
            after.undos,
            after.score,
            *after.best,
            None if self.started_at else _spelled(now),
            _spelled(now) if ended else None,
        )

    def advance(self, after: rules.Game, now: datetime) -> None:
        """Take on an action that has been stored."""
        self.played, self.elapsed_ms, self.started_at = after, self._clock(now), self.started_at or now

    def count_hint(self) -> None:
        """Asking again at one position counts once."""
        seq = self.played.seq
        uncounted = Game.objects.unfinished().filter(pk=self.id).exclude(hinted_seq=seq)
        self.hints += uncounted.update(hints=F("hints") + 1, hinted_seq=seq)

    def _clock(self, now: datetime) -> int:
        # Workers' clocks differ a little, and a game's must never run backwards.
        return max(self.elapsed_ms, ms_between(self.started_at or now, now))


def _spelled(moment: datetime) -> str:
    return str(moment.replace(tzinfo=None))
