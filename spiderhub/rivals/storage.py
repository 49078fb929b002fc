"""Writing meetings, with the tallies following. Call these in a transaction."""

from collections import Counter
from collections.abc import Collection, Iterable
from datetime import datetime
from typing import NamedTuple

from django.db.models import OuterRef, Subquery
from django.dispatch import Signal

from spiderhub.core import bulk, locks
from spiderhub.core.expressions import RowsOf
from spiderhub.core.head_to_head import Result
from spiderhub.realtime.pubsub import pubsub
from spiderhub.rivals import counting
from spiderhub.rivals.counting import Deals, Pair, Values
from spiderhub.rivals.models import NEVER, Meeting, Rivalry, RivalryQuerySet, rivals_topic

USUAL_STREAK = 8
"""How many meetings are read at first, to find where a streak began."""

met = Signal()
"""Sent with the `meetings` that have been added to these `pairs`, in that transaction. They may be from long ago."""


class _Key(NamedTuple):
    rivalry_id: int
    deal_id: str


class _Change(NamedTuple):
    id: int
    more_won: int
    more_lost: int
    more_drawn: int
    streak: int
    met_at: datetime


_DELETE = "DELETE FROM rivals_meeting WHERE (rivalry_id, deal_id) IN ({rows})"
_INSERT = f"INSERT INTO rivals_meeting ({', '.join(Values._fields)}) {{rows}}"
_RETALLY = """
    UPDATE rivals_rivalry
    SET won = won + more_won, lost = lost + more_lost, drawn = drawn + more_drawn, streak = v.streak, met_at = v.met_at
    FROM ({rows}) AS v WHERE rivals_rivalry.id = v.id
"""
_LATEST = Meeting.objects.filter(rivalry=OuterRef("pk")).order_by(*Meeting.LATEST_FIRST)


def stored_meetings(pairs: Collection[Pair], deals: Deals = None) -> set[Values]:
    stored = Meeting.objects.filter(rivalry__in=[pair.pk for pair in pairs])
    stored = stored if deals is None else stored.filter(deal__in=deals)
    return set(map(Values._make, stored.values_list(*Values._fields)))


def recount(pairs: Collection[Pair], deals: Deals = None) -> None:
    """Replace these pairs' meetings on these deals with what the games give now. The caller has locked the pairs."""
    before, after = stored_meetings(pairs, deals), counting.meetings_of(pairs, deals)
    gone, new = before - after, after - before
    bulk.execute(_DELETE, [_Key(row.rivalry_id, row.deal_id) for row in gone])
    bulk.execute(_INSERT, list(new))
    more = Counter((row.rivalry_id, row.result) for row in new)
    more.subtract((row.rivalry_id, row.result) for row in gone)
    changes = [
        _Change(pk, more[pk, Result.WON], more[pk, Result.LOST], more[pk, Result.DRAWN], streak, met_at)
        for pk, (streak, met_at) in _streaks({row.rivalry_id for row in gone | new}).items()
    ]
    bulk.execute(_RETALLY, changes)
    replaced = {(row.rivalry_id, row.deal_id) for row in gone}
    if added := [row for row in new if (row.rivalry_id, row.deal_id) not in replaced]:
        met.send(Meeting, pairs=pairs, meetings=added)
    for player_id in counting.players_in(pairs):
        pubsub.publish_on_commit(rivals_topic(player_id))


def _streaks(ids: Iterable[int], depth: int = USUAL_STREAK) -> dict[int, tuple[int, datetime]]:
    """Each rivalry's streak and the time of its latest meeting. Only a long streak has more of its past read."""
    latest = RowsOf(_LATEST[:depth], "result"), Subquery(_LATEST.values("at")[:1])
    found = {
        pk: (counting.streak_of([result for [result] in results]), at or NEVER)
        for pk, results, at in Rivalry.objects.filter(pk__in=ids).values_list("pk", *latest)
    }
    longer = [pk for pk, (streak, _) in found.items() if abs(streak) == depth]
    return found | _streaks(longer, depth * USUAL_STREAK) if longer else found


def remove(rivalries: RivalryQuerySet) -> None:
    """They are locked first, so that no meeting is added to them meanwhile."""
    if ids := list(rivalries.values_list("pk", flat=True)):
        Rivalry.objects.filter(pk__in=locks.rivalries(ids)).delete()
