"""Reading a board. Every method makes a fixed number of queries, whose cost does not grow with the board."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property
from typing import Any, NamedTuple, Self

from django.db.models import Count, Q, QuerySet, Sum

from spiderhub.accounts.models import Player
from spiderhub.challenges.aliases import names_on
from spiderhub.challenges.standings import FORMER_PLAYER
from spiderhub.core.cursors import PAGE, Key, Order
from spiderhub.deals.models import Deal
from spiderhub.leaderboards import scoring, updates
from spiderhub.leaderboards.models import STRICT_MARKS, Entry, Mark, Tally
from spiderhub.play.entries import entry_json

NEIGHBOURS = 2

_ORDER = Order(*Entry.ORDER)


@dataclass(frozen=True)
class Filters:
    """Which results to keep. `friends` keeps the viewer's and their friends', and `bots` turns to the bot accounts'."""

    friends: bool = False
    registered: bool = False
    no_undo: bool = False
    no_hints: bool = False
    strict: bool = False
    bots: bool = False

    @property
    def without(self) -> Mark:
        helped = Mark.UNDO * self.no_undo | Mark.HINT * self.no_hints | Mark.NOT_STRICT * self.strict
        return Mark(Mark.GUEST * self.registered | helped)

    @classmethod
    def listing(cls, player: Player | None) -> Self:
        """The widest board on which this player can stand."""
        return cls(bots=bool(player and player.is_bot))


class Row(NamedTuple):
    """`entry.player` is loaded, and on a deal's board so is `entry.game`."""

    rank: int | None
    entry: Entry
    alias: str | None = None
    """In a tournament's round, what they go by there, which is empty for a former player."""

    @property
    def cursor(self) -> str:
        return _ORDER.cursor_of(self.entry)

    def to_json(self) -> dict[str, Any]:
        entry, player = self.entry, self.entry.player
        if entry.game:
            entry.game.player = player
            named = {} if self.alias is None else {"name": self.alias or FORMER_PLAYER}
            return entry_json(entry.game, self.rank) | named
        totals = {"points": entry.points, "played": entry.played, "wins": entry.wins}
        return {"rank": self.rank, "name": player.username, "guest": player.is_guest, **totals}


@dataclass(frozen=True)
class Board:
    key: str
    viewer: Player | None = None
    filters: Filters = field(default_factory=Filters)
    aliases: Mapping[int | None, str | None] | None = None
    """For a tournament's round, the only names that may be shown."""

    @classmethod
    def of_deal(cls, deal: Deal, viewer: Player | None = None, filters: Filters | None = None) -> Self:
        """With no `filters`, the whole of the board that the viewer belongs on."""
        updates.catch_up(viewer)
        filters = filters or Filters.listing(viewer)
        return cls(scoring.deal_board(deal.pk, bots=filters.bots), viewer, filters, names_on(deal))

    @classmethod
    def of_period(cls, period: scoring.Period, day: date, suits: int, viewer: Player | None, filters: Filters) -> Self:
        """The week or month that holds `day`, or all time."""
        updates.catch_up(viewer)
        return cls(scoring.period_board(period, day, suits, filters.without, bots=filters.bots), viewer, filters)

    @property
    def strict(self) -> Self:
        """A deal's board, narrowed to its strict games."""
        return replace(self, filters=replace(self.filters, strict=True))

    @property
    def _marked(self) -> Q:
        """This board's rows, less those with a mark that is filtered out."""
        if not (without := self.filters.without):
            return Q(board=self.key)
        return Q(board=self.key, marks__in=[marks for marks in range(2 ** len(Mark)) if not marks & without])

    @cached_property
    def _entries(self) -> QuerySet[Entry]:
        entries = Entry.objects.filter(self._marked)
        if not self.filters.friends:
            # However few games are strict, their own index finds them without passing over the others.
            return entries.filter(STRICT_MARKS) if Mark.NOT_STRICT in self.filters.without else entries
        circle = [self.viewer.pk] if self.viewer else []
        # In a round, picking out the viewer's friends would tell which alias is whose.
        if self.viewer and self.aliases is None:
            circle += self.viewer.friends.values_list("pk", flat=True)
        # Found by player first. Left to itself, a database may walk the whole board in order, looking for them.
        found = Entry.objects.filter(player__in=circle, board=self.key).values_list("pk", "marks")
        return Entry.objects.filter(pk__in=[pk for pk, marks in found if not marks & self.filters.without])

    @cached_property
    def bands(self) -> list[tuple[int, int]]:
        """Each band and how many entries it holds, best first. `scoring` says what a band stands for."""
        if self.filters.friends:
            return list(self._entries.values_list("band").annotate(Count("pk")).order_by("band"))
        tallies = Tally.objects.filter(self._marked, count__gt=0)
        return list(tallies.values_list("band").annotate(Sum("count")).order_by("band"))

    @cached_property
    def total(self) -> int:
        return sum(count for _, count in self.bands)

    def rows(self, first: int = 1, count: int = PAGE) -> list[Row]:
        """The rows from rank `first` on."""
        skip = first - 1
        for band, held in self.bands:
            if skip < held:
                return self._ranked(self._entries.filter(band__gte=band), first, slice(skip, skip + count))
            skip -= held
        return []

    def rows_after(self, cursor: str) -> tuple[int, list[Row]]:
        key = _ORDER.key_in(cursor)
        first = 1 + self._count_above(key, ~_ORDER.after(key))
        # The bound on the band lets the database start from there in its index.
        return first, self._ranked(self._entries.filter(_ORDER.after(key), band__gte=key["band"]), first, slice(PAGE))

    def _ranked(self, entries: QuerySet[Entry], first: int, part: slice) -> list[Row]:
        chosen = entries.order_by(*Entry.ORDER).values("pk")[part]
        loaded = Entry.objects.filter(pk__in=chosen).select_related("player", "game").order_by(*Entry.ORDER)
        return [self._row(rank, entry) for rank, entry in enumerate(loaded, first)]

    def _row(self, rank: int | None, entry: Entry) -> Row:
        return Row(rank, entry, None if self.aliases is None else self.aliases.get(entry.player_id) or "")

    def _count_above(self, key: Key, in_its_band: Q) -> int:
        """The entries in better bands than `key`'s, by their tallies, and those that are chosen in its own."""
        level = self._entries.filter(in_its_band, band=key["band"], sort__lte=key["sort"])
        return sum(count for band, count in self.bands if band < key["band"]) + level.count()

    @cached_property
    def you(self) -> Row | None:
        """The viewer's own row, if it passes the filters."""
        mine = Entry.objects.filter(self._marked, player=self.viewer).select_related("player", "game")
        if self.viewer is None or not (entry := mine.first()):
            return None
        key = _ORDER.key_of(entry)
        return self._row(1 + self._count_above(key, _ORDER.before(key)), entry)

    def around_you(self) -> list[Row]:
        """The viewer's row with its neighbours."""
        if not (self.you and (rank := self.you.rank)):
            return []
        first = max(1, rank - NEIGHBOURS)
        return self.rows(first, rank - first + 1 + NEIGHBOURS)

    @property
    def percentile(self) -> int | None:
        """The share of the other players that the viewer is ahead of, if there are any."""
        if not (self.you and self.you.rank and self.total > 1):
            return None
        return max(0, math.floor(100 * (self.total - self.you.rank) / (self.total - 1)))

    def latest(self, count: int) -> list[Row]:
        """The newest results on a deal's board, with no ranks."""
        newest = self._entries.filter(game__isnull=False).select_related("player", "game").order_by("-at")
        return [self._row(None, entry) for entry in newest[:count]]
