"""A club's table, read from its members' entries on the dailies' boards in a fixed number of queries."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property
from typing import Any, NamedTuple

from django.db.models import Aggregate, QuerySet, TextField

from spiderhub.clubs.models import Member, Season, SeasonResult, Terms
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
    """A former player has no name."""

    rank: int
    key: int
    """The id of the member, or of their stored result."""
    player_id: int | None
    name: str | None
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
        return _ranked((member, player, name, totals.get(player, 0)) for member, player, name in members)

    def days_of(self, rows: Iterable[Row]) -> defaultdict[int, Days]:
        """By a row's key, the points of each day that was played, in order."""
        keys, found = {row.player_id: row.key for row in rows}, defaultdict[int, Days](dict)
        entries = self._entries(list(keys)).values_list("player", "board", "points")
        for day, player, points in sorted((self.dailies[board], player, points) for player, board, points in entries):
            found[keys[player]][day] = points
        return found

    def played_on(self, day: date) -> dict[int | None, int | None]:
        """By player, that day's points, or None for a game that does not count because it was not strict."""
        boards = [deal for deal, its_day in self.dailies.items() if its_day == day]
        entries = Entry.objects.filter(board__in=boards, player__in=self.members.values("player"))
        found = entries.annotate(strict=STRICT_MARKS).values_list("player", "points", "strict")
        return {player: points if strict or not self.terms.strict else None for player, points, strict in found}

    def _entries(self, players: Any) -> QuerySet[Entry]:
        entries = Entry.objects.filter(player__in=players, board__in=list(self.dailies))
        return entries.filter(STRICT_MARKS) if self.terms.strict else entries


@dataclass(frozen=True)
class StoredTable:
    terms: Season

    @cached_property
    def rows(self) -> list[Row]:
        results = self.terms.results.order_by("-points", "pk")
        found = results.values_list("pk", "player", "name", "points", "player__is_active")
        return _ranked((key, player, name if here else None, points) for key, player, name, points, here in found)

    def days_of(self, rows: Iterable[Row]) -> dict[int, Days]:
        found = SeasonResult.objects.filter(pk__in=[row.key for row in rows]).values_list("pk", "days")
        return {key: {date.fromisoformat(day): earned[day] for day in sorted(earned)} for key, earned in found}


def _ranked(best_first: Iterable[tuple[int, int | None, str | None, int]]) -> list[Row]:
    ranks: dict[int, int] = {}
    return [Row(ranks.setdefault(row[-1], position), *row) for position, row in enumerate(best_first, 1)]


def days_so_far(terms: Terms) -> list[date]:
    count = (min(terms.last_day, days.today()) - terms.first_day).days + 1
    return [terms.first_day + timedelta(days=later) for later in range(count)]


def dropped_days(terms: Terms, earned: Days) -> set[date]:
    return set(sorted(earned, key=earned.__getitem__, reverse=True)[terms.days_counted :])
