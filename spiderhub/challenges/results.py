"""The order of a challenge's games and their places: from the games while it is open, and as stored ever after."""

from bisect import bisect_right
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.utils import timezone

import game as rules
from game import Status
from spiderhub.challenges.models import Challenge, Result
from spiderhub.core.clock import ms_between
from spiderhub.play import logs
from spiderhub.play.entries import Counts
from spiderhub.play.models import Game, GameQuerySet, had_a_move

_PLAYER = ("player", "player__username", "player__is_guest", "player__is_active")


class Row(NamedTuple):
    """One game. A former player, who has been deleted or banned since the finish, has no name and no game."""

    player_id: int | None
    name: str | None
    guest: bool
    game_id: str | None
    seq: int
    counts: Counts
    struck: bool
    place: int | None = None


def games_of(challenge: Challenge) -> GameQuerySet:
    """The seated players' ranked games on the deal."""
    return Game.objects.filter(deal=challenge.deal_id, ranked=True, player__in=challenge.taken.values("player"))


def current(challenge: Challenge, *, deadline: datetime | None = None) -> list[Row]:
    """Best first, in one query. With a `deadline`, each game is taken as it stood then. A ban counts as a strike."""
    games, now = games_of(challenge), timezone.now()
    if deadline:
        games = games.filter(created_at__lte=deadline)
    keyed = []
    fields = (*_PLAYER, "pk", "seq", "struck", "ended_at", "expires_at", "started_at", *Counts._fields)
    for values in games.values_list(*fields):
        player_id, name, guest, active, game_id, seq, struck, ended_at, expires_at, started_at, *rest = values
        counts = Counts._make(rest)
        if not ended_at and (deadline or (expires_at and expires_at <= now)):
            counts = counts._replace(status=Status.EXPIRED.value)
        row = Row(player_id, name, guest, game_id, seq, counts, struck or not active)
        if (
            deadline
            and challenge.friendly
            and seq
            and started_at + timedelta(milliseconds=counts.elapsed_ms) > deadline
        ):
            row, ended_at = _rewound(row, ms_between(started_at, deadline)), None
        tie_breaks = (row.counts.elapsed_ms, ended_at or challenge.closes_at, game_id)
        keyed.append(((_merit(row.counts, challenge.race), *tie_breaks), row))
    return placed([row for _, row in sorted(keyed)], race=challenge.race)


def stored(challenge: Challenge) -> list[Row]:
    """A finished challenge's rows, best first, in one query."""
    fields = (*_PLAYER, "game", "seq", "struck", "place", *Counts._fields)
    rows = []
    for values in challenge.results.order_by("position").values_list(*fields):
        player_id, name, guest, active, game_id, seq, struck, place, *counts = values
        row = Row(player_id, name, guest, game_id, seq, Counts._make(counts), struck, place)
        rows.append(row if active else row._replace(player_id=None, name=None, guest=False, game_id=None))
    return rows


def store(challenge: Challenge, rows: list[Row]) -> None:
    Result.objects.bulk_create(
        Result(
            challenge=challenge,
            position=position,
            place=row.place,
            player_id=row.player_id,
            game_id=row.game_id,
            struck=row.struck,
            seq=row.seq,
            **row.counts._asdict(),
        )
        for position, row in enumerate(rows)
    )


def placed(rows: list[Row], *, race: bool) -> list[Row]:
    """`rows`, best first, with their places. Equals share one. A game that is struck or has no move has none."""
    places: dict[Any, int] = {}
    ahead, result = 0, []
    for row in rows:
        place = None
        if had_a_move(row.seq, row.counts.status) and not row.struck:
            ahead += 1
            place = places.setdefault(_merit(row.counts, race), ahead)
        result.append(Row(*row[:-1], place))
    return result


def counts_after(game: Game, seq: int) -> Counts:
    """How a game stood after its first `seq` actions, had its time run out then. Hints are not in the log."""
    log = logs.read(game)
    played = rules.Game.start(game.deal.cards).replay(log.actions[:seq]).expire()
    elapsed_ms = log.times_ms[seq - 1] if seq else 0
    return Counts(played.status.value, *played.best, played.score, played.moves, played.undos, game.hints, elapsed_ms)


def _merit(counts: Counts, race: bool) -> tuple[int, ...]:
    """The lesser is the better. Time counts only among a race's winners."""
    return (0, counts.elapsed_ms) if race and counts.status == Status.WON else (1, *counts.standing)


def _rewound(row: Row, clock_ms: int) -> Row:
    """A friendly deal's game goes on past the deadline, and the finish may come late, as when the site was down."""
    game = Game.objects.select_related("deal").get(pk=str(row.game_id))
    try:
        seq = bisect_right(logs.read(game).times_ms, clock_ms)
        return row._replace(seq=seq, counts=counts_after(game, seq))
    except (logs.Damaged, rules.Illegal):
        return row
