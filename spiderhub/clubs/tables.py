"""A club's table, read from its members' entries on the dailies' boards in a fixed number of queries."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Any, NamedTuple

from django.db.models import Aggregate, QuerySet, TextField

from spiderhub.clubs.models import Member, Terms
from spiderhub.deals import days
from spiderhub.deals.models import Deal
from spiderhub.leaderboards.models import STRICT_MARKS, Entry

Days = dict[date, int]


class _Joined(Aggregate):
    """A group's numbers as one text. A row for each would be most of a large table's cost."""

    function = "GROUP_CONCAT"
    output_field = TextField()

    def as_postgresql(self, compiler: Any, connection: Any, **extra: Any) -> Any:
        return self.as_sql(compiler, connection, template="STRING_AGG(%(expressions)s::text, ',')", **extra)


class Row(NamedTuple):
    rank: int
    member_id: int
    player_id: int
    name: str
    points: int


@dataclass(frozen=True)
class Table:
    terms: Terms
    members: QuerySet[Member]

    @cached_property
    def dailies(self) -> dict[str, date]:
        """The days of the season's deals so far, by deal."""
        span = self.terms.first_day, min(self.terms.last_day, days.today())
        return dict(Deal.objects.filter(suits=self.terms.suits, day__range=span).values_list("pk", "day"))  # type: ignore[arg-type]

    @cached_property
    def rows(self) -> list[Row]:
        """Every member, best first. Equal totals share a rank."""
        earned = self._entries(self.members.values("player")).values_list("player").annotate(each=_Joined("points"))
        totals = {player: self.terms.total(list(map(int, each.split(",")))) for player, each in earned}
        members = sorted(self.members.values_list("pk", "player", "name"), key=lambda m: (-totals.get(m[1], 0), m[0]))
        ranks: dict[int, int] = {}
        return [
            Row(ranks.setdefault(points := totals.get(player, 0), position), member, player, name, points)
            for position, (member, player, name) in enumerate(members, 1)
        ]

    def days_of(self, rows: Iterable[Row]) -> defaultdict[int, Days]:
        """By player, the points of each day that they played, in order."""
        found: defaultdict[int, Days] = defaultdict(dict)
        entries = self._entries([row.player_id for row in rows]).values_list("player", "board", "points")
        for day, player, points in sorted((self.dailies[board], player, points) for player, board, points in entries):
            found[player][day] = points
        return found

    def played_on(self, day: date) -> dict[int, int | None]:
        """By player, that day's points, or None for a game that does not count because it was not strict."""
        boards = [deal for deal, its_day in self.dailies.items() if its_day == day]
        entries = Entry.objects.filter(board__in=boards, player__in=self.members.values("player"))
        found = entries.annotate(strict=STRICT_MARKS).values_list("player", "points", "strict")
        return {player: points if strict or not self.terms.strict else None for player, points, strict in found}

    def _entries(self, players: Any) -> QuerySet[Entry]:
        entries = Entry.objects.filter(player__in=players, board__in=list(self.dailies))
        return entries.filter(STRICT_MARKS) if self.terms.strict else entries


def dropped_days(terms: Terms, earned: Days) -> set[date]:
    return set(sorted(earned, key=earned.__getitem__, reverse=True)[terms.days_counted :])
