"""A club's table, read from its members' entries on the dailies' boards in a fixed number of queries."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property
from operator import itemgetter
from typing import Any, NamedTuple

from django.db.models import Aggregate, Count, Q, QuerySet, TextField

from spiderhub.api.cursors import PAGE, Order
from spiderhub.clubs.models import Days, Member, Season, SeasonResult, Terms
from spiderhub.core.ranks import ranked
from spiderhub.deals import days
from spiderhub.deals.models import Deal
from spiderhub.leaderboards import scoring
from spiderhub.leaderboards.models import STRICT_MARKS, Entry
from spiderhub.play.models import WITH_A_MOVE, Game

_ORDER = Order("-points", "key")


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

    @property
    def cursor(self) -> str:
        return _ORDER.cursor_of(self)


class Pages(NamedTuple):
    """A table's rows as a `paging.Ranking`."""

    whole: list[Row]

    @property
    def total(self) -> int:
        return len(self.whole)

    def rows(self, first: int) -> list[Row]:
        return self.whole[first - 1 : first - 1 + PAGE]

    def rows_after(self, cursor: str) -> tuple[int, list[Row]]:
        last = _ORDER.key_in(cursor)
        first = 1 + sum((-row.points, row.key) <= (-last["points"], last["key"]) for row in self.whole)
        return first, self.rows(first)


@dataclass(frozen=True)
class _FromDailies:
    terms: Terms

    @cached_property
    def dailies(self) -> dict[str, date]:
        """The days of the season's deals so far, by deal."""
        span = self.terms.first_day, min(self.terms.last_day, days.today())
        return dict(Deal.objects.filter(suits=self.terms.suits, day__range=span).values_list("pk", "day"))  # type: ignore[arg-type]

    def _entries(self, players: Any) -> QuerySet[Entry]:
        entries = Entry.objects.filter(player__in=players, board__in=list(self.dailies))
        return entries.filter(STRICT_MARKS) if self.terms.strict else entries

    def _days_by_player(self, players: Any) -> defaultdict[int | None, Days]:
        entries, found = self._entries(players).values_list("player", "board", "points"), defaultdict[Any, Days](dict)
        for day, player, points in sorted((self.dailies[board], player, points) for player, board, points in entries):
            found[player][day] = points
        return found


@dataclass(frozen=True)
class Table(_FromDailies):
    """Of a season that is being played."""

    members: QuerySet[Member]

    @cached_property
    def rows(self) -> list[Row]:
        """Every member, best first. Equal totals share a rank."""
        start = self.terms.counted_from
        early = Count("pk", filter=Q(board__in=[deal for deal, day in self.dailies.items() if day < start]))
        entries = self._entries(self.members.values("player"))
        totals = {
            player: sum(sorted(map(int, each.split(",")), reverse=True)[: self.terms.days_counted(before)])
            for player, each, before in entries.values_list("player").annotate(each=_Joined("points"), before=early)
        }
        members = sorted(self.members.values_list("pk", "player", "name"), key=lambda m: (-totals.get(m[1], 0), m[0]))
        return _ranked((member, player, name, totals.get(player, 0)) for member, player, name in members)

    def days_of(self, rows: Iterable[Row]) -> dict[int, Days]:
        """By a row's key, the points of each day that was played, in order."""
        keys = {row.player_id: row.key for row in rows}
        found = self._days_by_player(list(keys))
        return {key: found[player] for player, key in keys.items()}

    def played_on(self, day: date) -> dict[int | None, int | None]:
        """By player, that day's points, or None for a game that does not count because it was not strict."""
        boards = [deal for deal, its_day in self.dailies.items() if its_day == day]
        entries = Entry.objects.filter(board__in=boards, player__in=self.members.values("player"))
        found = entries.annotate(strict=STRICT_MARKS).values_list("player", "points", "strict")
        return {player: points if strict or not self.terms.strict else None for player, points, strict in found}


@dataclass(frozen=True)
class ClosingTable(_FromDailies):
    """Of a season whose members are fixed, but whose last daily can still give them points."""

    terms: Season

    @cached_property
    def results(self) -> list[SeasonResult]:
        """Its rows with their points as they are now, unsaved. A deleted player's stay as they last were."""
        return self.counted(self.terms.results.all())

    def counted(self, rows: QuerySet[SeasonResult]) -> list[SeasonResult]:
        results = list(rows.select_related("player").order_by("pk"))
        players = [result.player for result in results if result.player]
        # Those who are banned or being deleted are off the boards, so their games are read.
        unlisted = {player.pk for player in players if player.leaving or not player.is_active}
        earned = self._days_by_player([player.pk for player in players if player.pk not in unlisted])
        games = Game.objects.ended().filter(WITH_A_MOVE, player__in=unlisted, deal__in=list(self.dailies))
        for game in games.filter(ranked=True, struck=False).with_deal():
            if game.strict or not self.terms.strict:
                earned[game.player_id][self.dailies[game.deal_id]] = scoring.points(game)
        for result in results:
            if result.player_id:
                result.record(earned[result.player_id])
        return results

    @cached_property
    def rows(self) -> list[Row]:
        shown = sorted((result for result in self.results if not result.hidden), key=lambda result: -result.points)
        return _ranked((result.pk, result.player_id, result.shown_name, result.points) for result in shown)

    def days_of(self, rows: Iterable[Row]) -> dict[int, Days]:
        keys = {row.key for row in rows}
        return {result.pk: result.earned for result in self.results if result.pk in keys}


@dataclass(frozen=True)
class StoredTable:
    terms: Season

    @cached_property
    def rows(self) -> list[Row]:
        results = self.terms.results.filter(hidden=False).order_by("-points", "pk")
        found = results.values_list("pk", "player", "name", "points", "player__is_active")
        return _ranked((key, player, name if here else None, points) for key, player, name, points, here in found)

    def days_of(self, rows: Iterable[Row]) -> dict[int, Days]:
        found = SeasonResult.objects.filter(pk__in=[row.key for row in rows]).only("days")
        return {result.pk: result.earned for result in found}


AnyTable = Table | ClosingTable | StoredTable


def _ranked(best_first: Iterable[tuple[int, int | None, str | None, int]]) -> list[Row]:
    return [Row(rank, *row) for rank, row in ranked(best_first, itemgetter(-1))]


def days_so_far(terms: Terms) -> list[date]:
    count = (min(terms.last_day, days.today()) - terms.first_day).days + 1
    return [terms.first_day + timedelta(days=later) for later in range(count)]


def dropped_days(terms: Terms, earned: Days) -> set[date]:
    return earned.keys() - terms.best_days(earned)
