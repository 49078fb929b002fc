"""How a challenge stands, as the API tells it: counts, never cards."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property
from typing import Any, Generic, NamedTuple, Self, TypeVar

import msgspec
from django.db.models import QuerySet
from django.utils import timezone

from game import Status
from spiderhub.challenges import finishing, rematches, replies, results
from spiderhub.challenges.kinds import Details
from spiderhub.challenges.models import Challenge, Kind, Seat
from spiderhub.challenges.results import Row
from spiderhub.challenges.seats import challenge_of, host_is_gone
from spiderhub.core.clock import ms_between
from spiderhub.deals.replies import Deal
from spiderhub.play.models import Game

PRESENT_FOR = timedelta(seconds=30)
FORMER_PLAYER = "a former player"


class Seated(NamedTuple):
    player_id: int
    name: str
    active: bool
    bot: bool
    level: int | None


def _seated(code: str) -> QuerySet[Seat, Any]:
    taken = Seat.objects.filter(challenge=code).order_by("taken_at", "pk")
    return taken.values_list("player", "player__username", "player__is_active", "player__is_bot", "player__house_level")


def _caught_up(challenge: Challenge) -> tuple[Challenge, list[Row]]:
    """The challenge, finished if that is due, and its rows."""
    rows = results.current(challenge) if challenge.is_open else []
    playing = sum(row.counts.status == Status.PLAYING for row in rows)
    seated = sum(row.player_id is not None for row in rows)
    decided = not challenge.is_open or finishing.is_decided(challenge, seated - playing, playing)
    if decided and not challenge.finished_at:
        challenge = finishing.catch_up(challenge)
    if decided:
        rows = results.stored(challenge) if challenge.finished_at else results.current(challenge)
    return challenge, rows


Shown = TypeVar("Shown", bound=msgspec.Struct, covariant=True)


class Listed(NamedTuple, Generic[Shown]):
    """An entry or a waiting player as anyone is told it, with `you` false, and whose it is."""

    player_id: int | None
    shown: Shown

    def told_to(self, viewer_id: int | None) -> Shown:
        own = viewer_id is not None and viewer_id == self.player_id
        return msgspec.structs.replace(self.shown, you=True) if own else self.shown


class Placing(NamedTuple):
    """A game's place in its challenge, among `placed` games. It can change while the challenge is open."""

    challenge: Challenge
    place: int | None
    placed: int
    rows: list[Row]


@dataclass(frozen=True)
class Standings:
    challenge: Challenge
    seats: list[Seated]
    rows: list[Row]
    """Best first."""
    seen_at: dict[int, datetime]
    """By player, in a lobby."""
    details: Details
    rematch: Challenge | None

    @classmethod
    def of(cls, challenge: Challenge) -> Self:
        """Two queries for most challenges. A lobby, a rematch, a kind's details or a finish that is due adds more."""
        challenge, rows = _caught_up(challenge)
        seen_at = dict(challenge.taken.values_list("player", "seen_at")) if challenge.in_lobby else {}
        details = challenge.policy.details(challenge)
        if details.names:
            rows = [row._replace(name=row.name and details.names.get(row.player_id)) for row in rows]
        seats = list(map(Seated._make, _seated(challenge.pk)))
        return cls(challenge, seats, rows, seen_at, details, rematches.of(challenge))

    def is_seated(self, player_id: int | None) -> bool:
        return any(seat.player_id == player_id for seat in self.seats)

    @property
    def followed(self) -> list[Challenge]:
        """A change to any of these changes what is shown."""
        return [self.challenge, self.rematch] if self.rematch else [self.challenge]

    @cached_property
    def entries(self) -> list[Listed[replies.ChallengeEntry]]:
        return [
            Listed(
                row.player_id,
                replies.ChallengeEntry(
                    rank=rank,
                    place=row.place,
                    guest=row.guest,
                    former=row.name is None,
                    game=row.game_id,
                    **row.counts.reply_fields(),
                    **self._person(row),
                    **self.details.entries.get(row.player_id, {}),
                ),
            )
            for rank, row in enumerate((row for row in self.rows if not row.struck), 1)
        ]

    @cached_property
    def waiting(self) -> list[Listed[replies.Seated]]:
        started = {row.player_id for row in self.rows}
        seats = [seat for seat in self.seats if seat.active and seat.player_id not in started]
        return [Listed(seat.player_id, replies.Seated(**self._person(seat))) for seat in seats]

    @cached_property
    def starters(self) -> set[int]:
        """Who may give a race's signal now."""
        if not (self.challenge.policy.run_by_players and self.challenge.in_lobby):
            return set()
        anyone = host_is_gone(self.challenge, self.seen_at)
        return {seat.player_id for seat in self.seats if anyone or seat.player_id == self.challenge.host_id}

    @cached_property
    def terms(self) -> replies.Challenge:
        """What is the same for every viewer. `reply` fills in the players."""
        challenge = self.challenge
        return replies.Challenge(
            code=challenge.code,
            url=challenge.get_absolute_url(),
            socket=challenge.socket_path,
            open=challenge.is_open,
            friendly=challenge.friendly,
            kind=Kind(challenge.kind),
            race=challenge.race,
            time_counts=challenge.policy.time_counts,
            strict=challenge.strict,
            deal=Deal.of(challenge.deal),
            host=next((seat.name for seat in self.seats if seat.player_id == challenge.host_id), None),
            seats=challenge.seats,
            free_seats=challenge.seats - len(self.seats) if challenge.takes_players else 0,
            closes_at=challenge.closes_at.isoformat(),
            entry_closes_at=challenge.entry_closes_at.isoformat(),
            starts_in_ms=max(0, ms_between(timezone.now(), challenge.starts_at)) if challenge.starts_at else None,
            rematch=self.rematch.get_absolute_url() if self.rematch else None,
            can_start=False,
            entries=[],
            waiting=[],
            **self.details.terms,
        )

    def reply(self, viewer_id: int | None) -> replies.Challenge:
        return msgspec.structs.replace(
            self.terms,
            can_start=viewer_id in self.starters,
            entries=[entry.told_to(viewer_id) for entry in self.entries],
            waiting=[person.told_to(viewer_id) for person in self.waiting],
        )

    def to_json(self, viewer_id: int | None) -> dict[str, Any]:
        """The reply as JSON values, which a page hands to its script."""
        return dict(msgspec.to_builtins(self.reply(viewer_id)))

    @cached_property
    def _present(self) -> set[int]:
        since = timezone.now() - PRESENT_FOR
        return {player_id for player_id, seen in self.seen_at.items() if seen > since}

    def _person(self, who: Row | Seated) -> dict[str, Any]:
        return {
            "name": who.name or FORMER_PLAYER,
            "you": False,
            "host": who.player_id is not None and who.player_id == self.challenge.host_id,
            "present": who.player_id in (self.seen_at if who.level else self._present),
            "bot": who.bot,
            "level": who.level,
        }


def placing_of(game: Game) -> Placing | None:
    """The game's place in the newest challenge that it is entered in."""
    if not (challenge := challenge_of(game)):
        return None
    challenge, rows = _caught_up(challenge)
    place = next((row.place for row in rows if row.game_id == game.pk), None)
    return Placing(challenge, place, sum(row.place is not None for row in rows), rows)
