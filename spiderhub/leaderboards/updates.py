"""Keeps the boards in step with the games.

Whatever changes a result sets its game's `board_due` in the same transaction, so nothing is missed in a crash. Posting
replaces what the game last gave the boards with what it gives now. It locks only the players concerned, so any number
of processes can post at once.
"""

from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.db.models import Exists, QuerySet
from django.dispatch import receiver

from spiderhub.accounts.friends import dailies_topic
from spiderhub.accounts.models import Player
from spiderhub.core import locks
from spiderhub.core.expressions import NOW
from spiderhub.leaderboards import entries
from spiderhub.leaderboards.entries import Values
from spiderhub.leaderboards.models import Entry
from spiderhub.leaderboards.storage import Changes
from spiderhub.play import ending
from spiderhub.play.models import Game, GameQuerySet
from spiderhub.realtime.pubsub import pubsub

BATCH = 100
"""On SQLite, moves wait while a batch is posted."""

_UNPOSTED, _OVERDUE = Game.objects.filter(board_due=True), Game.objects.overdue(NOW)
_BACKLOG = _UNPOSTED.values("pk").union(_OVERDUE.values("pk"), all=True)
ANY_DUE = Exists(_UNPOSTED) | Exists(_OVERDUE)
"""An annotation that says whether `catch_up` has anything to do."""


def mark_due(games: QuerySet[Game]) -> None:
    """Have the boards look again at these games, whose rows the caller has locked."""
    if games.filter(ranked=True).update(board_due=True):
        pubsub.wake_job("boards")


@receiver(ending.games_ended)
def _games_ended(game_ids: Sequence[str], **kwargs: Any) -> None:
    mark_due(Game.objects.filter(pk__in=game_ids))


def post_next() -> bool:
    """Post a batch that no other process is posting, and say whether more may be due."""
    if not (due := Game.objects.filter(board_due=True)).exists():
        return False
    with transaction.atomic():
        return _post(due, BATCH) == BATCH


def catch_up(viewer: Player | None) -> None:
    """Bring the boards up to date before they are read.

    A long backlog, as at a daily's close, is left to the jobs, but for the viewer's own games.
    """
    games = Game.objects.all()
    backlog = len(_BACKLOG[: BATCH + 1])
    if backlog > BATCH:
        games = games.filter(player=viewer) if viewer else games.none()
    if not backlog:
        return
    ending.expire(games.overdue())
    if due := dict(games.filter(board_due=True).values_list("pk", "player")[:BATCH]):
        with transaction.atomic():
            locks.players(due.values())
            _post(Game.objects.filter(pk__in=locks.games(due), board_due=True), BATCH)


def caught_up(rows: QuerySet[Any], viewer: Player | None) -> list[Any]:
    """`rows`, read with the boards up to date. Each has `ANY_DUE` as `due`, so that costs no statement of its own."""
    if (found := list(rows)) and not found[0].due:
        return found
    catch_up(viewer)
    return list(rows.all()) if found else []


def _post(due: GameQuerySet, most: int) -> int:
    claimed = locks.claim(due.select_related("player").only("player__id"), most, with_related=["player"])
    ids = [game.pk for game in claimed]
    games = list(Game.objects.filter(pk__in=ids).with_deal().select_related("player"))
    old = list(map(Values._make, Entry.objects.filter(game__in=ids).values_list(*Values._fields)))
    new = {game: entries.entry_for(game) for game in games if entries.is_listed(game)}
    changes = Changes()
    changes.replace(old, new.values())

    # A total has the time of its latest result, which cannot be subtracted. One that may lose any is summed afresh.
    afresh = {entry.player_id for entry in old} | {game.player_id for game in games if game.struck}
    changes.replace(entries.stored_totals(afresh).values(), entries.summed(afresh).values())

    added = [(entry, game.deal.day, game.deal.suits) for game, entry in new.items() if game.player_id not in afresh]
    dailies = [(entry, day, suits) for entry, day, suits in added if day]
    boards = {board for daily in dailies for board in entries.periods_counting(*daily)}
    stored = entries.stored_totals([entry.player_id for entry, _, _ in dailies], boards)
    totals = dict(stored)
    for daily in dailies:
        entries.add(totals, *daily)
    changes.replace(stored.values(), totals.values())

    Game.objects.filter(pk__in=ids).update(board_due=False)
    changes.finish()
    for player_id in {game.player_id for game in games if game.deal.day}:
        pubsub.publish_on_commit(dailies_topic(player_id))
    return len(ids)
