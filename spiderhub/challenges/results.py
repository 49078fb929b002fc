"""The order of a challenge's games and their places: from the games while it is open, and as stored ever after.

A seat's entry is its player's ranked game on the deal, unless `Seat.game` names another, as it does when a login has
made the entry practice. So always find entries through `games_of`.
"""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import Case, Exists, F, OuterRef, Q, QuerySet, When
from django.db.models.lookups import Exact
from django.dispatch import Signal
from django.utils import timezone

import game as rules
from game import Status
from spiderhub.challenges import progress
from spiderhub.challenges.models import Challenge, Kind, Result, Seat
from spiderhub.core.clock import ms_between
from spiderhub.core.expressions import RowsOf
from spiderhub.core.ranks import ranked
from spiderhub.play import logs
from spiderhub.play.entries import Counts
from spiderhub.play.models import Game, GameQuerySet, had_a_move

entries_changed = Signal()
"""Sent with a locked `challenge` and `player_ids`, when their entries are stored, or they may bring an ended one."""

_PLAYER = (
    "player",
    "player__username",
    "player__is_guest",
    "player__is_active",
    "player__is_bot",
    "player__house_level",
)
_KEPT_FROM = 1000
"""The first position of the results that are kept while a challenge is open. No seat's is as high."""

_IS_AN_ENTRY = Q(player__seats__game=F("pk")) | Q(player__seats__game=None, ranked=True)
_ENTRIES: Any = Game.objects.filter(_IS_AN_ENTRY).alias(entered_in=F("player__seats__challenge"))
"""Joined to their players' seats. Filter them by a challenge and by its deal."""
_ENTRY = (*_PLAYER, "pk", "seq", "struck", *Counts._fields)
_STORED = (*_PLAYER, "game", "seq", "struck", "game_key", "place", *Counts._fields)
_ROWS = _ENTRIES.values_list("ended_at", *_ENTRY)

# A house bot's game is stored whole, ahead of the race's clock.
_ENDED_SO_FAR = _ENTRIES.filter(ended_at__isnull=False, player__house_level=None, deal=OuterRef("challenge__deal"))
ENDED = Case(
    When(~Q(challenge__kind=Kind.FRIENDS), then=None),
    When(challenge__finished_at=None, then=RowsOf(_ENDED_SO_FAR.filter(entered_in=OuterRef("challenge")), *_ENTRY)),
    default=RowsOf(Result.objects.filter(challenge=OuterRef("challenge")).order_by("position"), *_STORED),
)
"""For a query of seats: what `ended_from` takes. It is null in a match or a round."""


class Row(NamedTuple):
    """One game. A former player, who has been deleted or banned since the finish, has no name and no game."""

    player_id: int | None
    name: str | None
    guest: bool
    bot: bool
    level: int | None
    """Of a house bot."""
    game_id: str | None
    seq: int
    counts: Counts
    struck: bool
    game_key: str = ""
    """Of a stored row: its game's id, even if that has gone."""
    place: int | None = None


def games_of(challenge: Challenge) -> GameQuerySet:
    """The seats' entries."""
    games: GameQuerySet = _ENTRIES.filter(deal=challenge.deal_id, entered_in=challenge.pk)
    return games


def is_entry_of(seats: QuerySet[Seat]) -> Exists:
    """For a query of games: the game is the one that its player's seat names, or else their ranked one on its deal."""
    own = seats.filter(player=OuterRef("player"), challenge__deal=OuterRef("deal"))
    return Exists(own.filter(Q(game=OuterRef("pk")) | Q(Exact(OuterRef("ranked"), True), game=None)))


def seats_entering(game_ids: Iterable[str]) -> QuerySet[Seat]:
    """The seats in unfinished challenges whose entries these games are."""
    return Seat.objects.filter(
        Q(game=F("player__games")) | Q(game=None, player__games__ranked=True),
        player__games__in=game_ids,
        player__games__deal=F("challenge__deal"),
        challenge__finished_at=None,
    )


def _entry_row(values: Sequence[Any]) -> Row:
    """A ban counts as a strike."""
    player_id, name, guest, active, bot, level, game_id, seq, struck, *counts = values
    return Row(player_id, name, guest, bot, level, game_id, seq, Counts._make(counts), struck or not active)


def _rows(challenge: Challenge) -> Iterator[tuple[Row, datetime | None]]:
    """Each with the time that its game ended."""
    for values in _ROWS.filter(deal=challenge.deal_id, entered_in=challenge.pk):
        yield _entry_row(values[1:]), values[0]
    if challenge.has_fewer_seats:
        yield from ((row, None) for row in stored(challenge))


def _ordered(challenge: Challenge, rows: Iterable[tuple[Row, datetime | None]]) -> list[Row]:
    def order(each: tuple[Row, datetime | None]) -> tuple[object, ...]:
        row, ended_at = each
        return merit(row.counts, challenge), row.counts.elapsed_ms, ended_at or challenge.closes_at, row.game_id or ""

    return placed([row for row, _ in sorted(rows, key=order)], challenge)


def current(challenge: Challenge) -> list[Row]:
    """An open challenge's rows, best first. A house bot's game is shown only as far as the clock has come."""
    if challenge.in_lobby and not (challenge.friendly or challenge.has_fewer_seats):
        return []
    clock_ms = ms_between(challenge.starts_at, timezone.now()) if challenge.starts_at else 0
    rows = [(_paced(row, clock_ms) if row.level else row, ended_at) for row, ended_at in _rows(challenge)]
    return _ordered(challenge, rows)


def _paced(row: Row, clock_ms: int) -> Row:
    if not (row.game_id and row.seq) or clock_ms >= row.counts.elapsed_ms:
        return row
    reached = progress.at(row.game_id, row.seq, clock_ms)
    return row._replace(seq=reached.seq, counts=reached.counts)


def final(challenge: Challenge, moment: datetime) -> list[Row]:
    """The rows as they stood at `moment`, best first. A game that was then in play is out of time."""
    began = dict(games_of(challenge).filter(created_at__lte=moment).values_list("pk", "started_at"))
    rows = []
    for row, ended_at in _rows(challenge):
        if row.game_id and row.game_id not in began:
            continue
        started_at = began.get(row.game_id or "")
        # A friendly deal's game goes on past the deadline, and the finish may come late, as when the site was down.
        if challenge.friendly and started_at and (clock_ms := ms_between(started_at, moment)) < row.counts.elapsed_ms:
            row, ended_at = _rewound(row, clock_ms), None
        if row.counts.status == Status.PLAYING:
            row = row._replace(counts=row.counts._replace(status=Status.EXPIRED.value))
        rows.append((row, ended_at))
    return _ordered(challenge, rows)


def stored(challenge: Challenge) -> list[Row]:
    """A challenge's stored rows, best first, in one query."""
    return list(map(_stored_row, challenge.results.order_by("position").values_list(*_STORED)))


def _stored_row(values: Sequence[Any]) -> Row:
    player_id, name, guest, active, bot, level, game_id, seq, struck, key, place, *counts = values
    row = Row(player_id, name, guest, bool(bot), level, game_id, seq, Counts._make(counts), struck, key, place)
    return row if active else row._replace(player_id=None, name=None, guest=False, game_id=None)


def ended_from(challenge: Challenge, listed: list[list[Any]]) -> list[Row]:
    """The rows of the games that have ended, best first, from the value of `ENDED`."""
    if challenge.finished_at:
        return list(map(_stored_row, listed))
    return _ordered(challenge, ((_entry_row(values), None) for values in listed))


def store(challenge: Challenge, rows: list[Row]) -> None:
    if challenge.has_fewer_seats:
        challenge.results.all().delete()
    Result.objects.bulk_create(
        Result(
            challenge=challenge,
            position=position,
            place=row.place,
            player_id=row.player_id,
            game_id=row.game_id,
            game_key=row.game_id or row.game_key,
            struck=row.struck,
            seq=row.seq,
            **row.counts._asdict(),
        )
        for position, row in enumerate(rows)
    )
    entries_changed.send(None, challenge=challenge, player_ids=[row.player_id for row in rows if row.player_id])


def keep(challenge: Challenge, game: Game | None) -> None:
    """Have the entry of a player who is being deleted count as it stands. Their seat must go from the challenge."""
    game = game or Game(id="")
    counts = Counts.of(game)._replace(status=game.status if game.has_ended else Status.EXPIRED.value)
    position = _KEPT_FROM + challenge.results.count()
    challenge.results.create(position=position, game_key=game.pk, struck=game.struck, seq=game.seq, **counts._asdict())


def placed(rows: list[Row], challenge: Challenge) -> list[Row]:
    """`rows`, best first, with their places. Equals share one. A game that is struck or has no move has none."""
    counted = [at for at, row in enumerate(rows) if had_a_move(row.seq, row.counts.status) and not row.struck]
    places = {at: place for place, at in ranked(counted, lambda at: merit(rows[at].counts, challenge))}
    return [Row(*row[:-1], places.get(at)) for at, row in enumerate(rows)]


def counts_after(game: Game, seq: int) -> Counts:
    """How a game stood after its first `seq` actions, had its time run out then. Hints are not in the log."""
    log = logs.read(game)
    played = rules.Game.start(game.deal.cards).replay(log.actions[:seq]).expire()
    return progress.counts_at(played, log.times_ms[seq - 1] if seq else 0)._replace(hints=game.hints)


def merit(counts: Counts, challenge: Challenge) -> tuple[int, ...]:
    """The lesser is the better. Time counts only among a race's winners."""
    timed = challenge.policy.time_counts and counts.status == Status.WON
    return (0, counts.elapsed_ms) if timed else (1, *counts.standing)


def _rewound(row: Row, clock_ms: int) -> Row:
    game = Game.objects.by_id(str(row.game_id))
    try:
        seq = bisect_right(logs.read(game).times_ms, clock_ms)
        return row._replace(seq=seq, counts=counts_after(game, seq))
    except (logs.Damaged, rules.Illegal):
        return row
