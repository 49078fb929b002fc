"""Keeps the boards in step with the games.

Whatever changes a result sets its game's `board_due` in the same transaction, so nothing is missed in a crash. Posting
takes back what the game last gave the boards and adds what it gives now, so it serves a new result, a struck one and
a change of owner alike.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from django.db import transaction
from django.db.models import F, QuerySet
from django.dispatch import receiver

from game import Status
from spiderhub.accounts.models import Player
from spiderhub.core.database import take_turn
from spiderhub.core.sweeps import Sweep
from spiderhub.leaderboards import scoring
from spiderhub.leaderboards.models import Entry, Mark, Tally
from spiderhub.play.models import Game, GameQuerySet
from spiderhub.play.signals import ranked_games_ended
from spiderhub.realtime.pubsub import pubsub

BATCH = 25
"""Small, because on SQLite moves wait while a batch is posted."""

READERS_SHARE = 100
_VARIANTS = (Mark(0), Mark.UNDO, Mark.HINTS, Mark.UNDO | Mark.HINTS)


def board_topic(deal_id: str) -> str:
    return f"board:{deal_id}"


def repost(games: QuerySet[Game]) -> None:
    """Have the boards look again at these games, whose player or standing has changed."""
    games.filter(ranked=True).update(board_due=True)
    transaction.on_commit(sweep.wake)


def settle(games: GameQuerySet | None = None) -> bool:
    """Post one batch of what is due among `games`, expiries included, and say whether more may be."""
    games = Game.objects.all() if games is None else games
    if not _backlog(games, 1):
        return False
    with transaction.atomic():
        take_turn("boards")
        expiring = Game.objects.overdue().filter(pk__in=list(games.overdue().values_list("pk", flat=True)[:BATCH]))
        expiring.update(status=Status.EXPIRED.value, ended_at=F("expires_at"), board_due=True)
        due = list(_held(games.filter(board_due=True))[:BATCH])
        _post(due, [game for game in due if is_listed(game)])
    return len(due) == BATCH


def catch_up(viewer: Player | None) -> None:
    """What a reader does first. A long backlog, as at a daily's close, is left to the sweep, but for their own part."""
    backlog = _backlog(Game.objects.all(), READERS_SHARE + 1)
    if backlog <= READERS_SHARE:
        for _ in range(0, backlog, BATCH):
            settle()
    elif viewer:
        settle(Game.objects.filter(player=viewer))


def _backlog(games: GameQuerySet, most: int) -> int:
    return len(games.filter(board_due=True).values("pk").union(games.overdue().values("pk"), all=True)[:most])


def withdraw(player: Player) -> None:
    """Take a player off every board at once, before they are deleted or merged. Call it first in the transaction."""
    take_turn("boards")
    games = list(_held(player.games.filter(ranked=True)))
    for start in range(0, len(games), BATCH):
        _post(games[start : start + BATCH], [])


def _held(games: QuerySet[Game]) -> QuerySet[Game]:
    return games.select_related("deal", "player").defer("deal__line", "deal__deck").select_for_update(of=["self"])


def is_listed(game: Game) -> bool:
    return game.ranked and game.has_ended and game.had_a_move and not game.struck and game.player.is_active


def entry_for(game: Game) -> Entry:
    band, sort = scoring.place_of_game(game)
    marks = Mark.GUEST * game.player.is_guest | Mark.UNDO * bool(game.undos) | Mark.HINTS * bool(game.hints)
    return Entry(
        board=game.deal_id,
        player_id=game.player_id,
        game=game,
        band=band,
        sort=sort,
        at=game.ended_at or game.created_at,
        marks=marks,
        points=scoring.points(game),
        played=1,
        wins=int(game.status == Status.WON),
    )


def _post(games: Sequence[Game], listed: Sequence[Game]) -> None:
    by_id = {game.pk: game for game in games}
    old, new = list(Entry.objects.filter(game__in=by_id)), [entry_for(game) for game in listed]
    changes = [
        (board, sign, entry)
        for sign, entries in ((-1, old), (1, new))
        for entry in entries
        for board in periods_counting(entry, by_id[str(entry.game_id)])
    ]
    stored = Entry.objects.filter(board__in={c[0] for c in changes}, player__in={c[2].player_id for c in changes})
    concerned = {(board, entry.player_id) for board, _, entry in changes}
    totals = {key: total for total in stored if (key := (total.board, total.player_id)) in concerned}

    old += totals.values()
    counts = Counter[tuple[str, int, int]]()
    counts.subtract(map(_tally_key, old))
    Entry.objects.filter(pk__in=[entry.pk for entry in old]).delete()

    for board, sign, entry in changes:
        blank = Entry(board=board, player_id=entry.player_id, at=entry.at, points=0, played=0, wins=0)
        _add(totals.setdefault((board, entry.player_id), blank), sign, entry)
    new += [total for total in totals.values() if total.played]
    Entry.objects.bulk_create(new)
    counts.update(map(_tally_key, new))

    _retally({key: change for key, change in counts.items() if change})
    Game.objects.filter(pk__in=by_id).update(board_due=False)
    for deal_id in {game.deal_id for game in games}:
        pubsub.publish_on_commit(board_topic(deal_id))


def periods_counting(entry: Entry, game: Game) -> Iterator[str]:
    if game.deal.day:
        for period in scoring.Period:
            for without in _VARIANTS:
                if not entry.marks & without:
                    yield scoring.period_board(period, game.deal.day, game.deal.suits, without)


def _add(total: Entry, sign: int, entry: Entry) -> None:
    total.pk = None
    total.points += sign * entry.points
    total.played += sign
    total.wins += sign * entry.wins
    total.band, total.sort = scoring.place_of_points(total.points)
    if sign > 0:
        total.at, total.marks = max(total.at, entry.at), entry.marks & Mark.GUEST


def _tally_key(entry: Entry) -> tuple[str, int, int]:
    return entry.board, entry.band, int(entry.marks)


def _retally(changes: dict[tuple[str, int, int], int]) -> None:
    stored = Tally.objects.filter(board__in={key[0] for key in changes}, band__in={key[1] for key in changes})
    counts = {tuple(key): count for *key, count in stored.values_list("board", "band", "marks", "count")}
    Tally.objects.bulk_create(
        [Tally(pk=key, count=counts.get(key, 0) + change) for key, change in changes.items()],
        update_conflicts=True,
        unique_fields=["board", "band", "marks"],
        update_fields=["count"],
    )


@receiver(ranked_games_ended)
def _games_ended(**kwargs: Any) -> None:
    transaction.on_commit(sweep.wake)


sweep = Sweep("boards", settle, seconds=2)
