"""Reading a board. Every method makes a fixed number of queries, whose cost does not grow with the board."""

import math
from bisect import bisect_left
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cache, cached_property
from hashlib import blake2b
from itertools import accumulate
from typing import Any, NamedTuple, Self, cast

import msgspec
from django.db.models import OuterRef, Q, QuerySet, Subquery, Sum, Value, Window
from django.db.models.functions import RowNumber

from spiderhub.accounts.models import Player
from spiderhub.api.cursors import PAGE, Key, Order
from spiderhub.challenges.aliases import names_on
from spiderhub.challenges.standings import FORMER_PLAYER
from spiderhub.core.expressions import CountOf, RowsOf
from spiderhub.deals.models import Deal
from spiderhub.leaderboards import scoring, updates
from spiderhub.leaderboards.models import STRICT_MARKS, Entry, Mark, Tally
from spiderhub.leaderboards.replies import PeriodEntry
from spiderhub.play import replies
from spiderhub.play.entries import Counts
from spiderhub.play.models import Game
from spiderhub.play.wording import outcome

NEIGHBOURS = 2

_ORDER = Order(*Entry.ORDER)
_OUTLINE = (*Entry.ORDER, "game", "points", "played", "wins", "player__username", "player__private_profile")
"""What a row's `cursor` and `key` read."""

_OF_ENTRY = (*Entry.ORDER, "id", "game_id", "points", "played", "wins")
_OF_PLAYER = ("username", "private_profile", "is_guest", "is_active", "is_bot", "house_level")
_OF_OWN_GAME = (*Counts._fields, "seq", "played_on")
_LINES = Entry.objects.values_list(
    *_OF_ENTRY, *(f"player__{name}" for name in _OF_PLAYER), *(f"game__{name}" for name in Counts._fields)
)


def entries_in(tallies: QuerySet[Tally]) -> Subquery:
    """How many entries these tallies of one board count, or null if there are none."""
    return Subquery(tallies.values("board").annotate(held=Sum("count")).values("held"))


def ahead_in_band(entries: QuerySet[Entry], path: str = "") -> CountOf:
    """How many of `entries` stand in the outer query's entry's band, and ahead of it. `path` leads to that entry."""
    key = {name: OuterRef(path + name) for name in Entry.ORDER}
    return CountOf(entries.filter(_ORDER.before(key), band=key["band"], sort__lte=key["sort"]))


def ranks_around(rank: int) -> range:
    return range(max(1, rank - NEIGHBOURS), rank + NEIGHBOURS + 1)


def percentile_of(rank: int, total: int) -> int | None:
    """The share of the other players that this rank is ahead of, if there are any."""
    return max(0, math.floor(100 * (total - rank) / (total - 1))) if total > 1 else None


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

    @property
    def key(self) -> str:
        """Changes with anything that a page shows of the row but its rank. An alias has none: it would test a guess."""
        if self.alias is not None:
            return ""
        entry, player = self.entry, self.entry.player
        shown = entry.pk, entry.game_id, entry.points, entry.played, entry.wins, player.username, player.private_profile
        return blake2b(repr(shown).encode(), digest_size=5).hexdigest()

    def for_page(self) -> dict[str, Any]:
        game = self.entry.game
        shown = msgspec.structs.asdict(self.deal_reply() if game else self.period_reply())
        shown["outcome"] = outcome(game) if game else ""
        return shown | {"player": self.entry.player, "alias": self.alias, "key": self.key}

    @property
    def _rank(self) -> int:
        """Null only among a socket's `landed` rows, which the API's description does not cover."""
        return cast(int, self.rank)

    def deal_reply(self) -> replies.Entry:
        game, player = self.entry.game, self.entry.player
        assert game is not None
        name = player.username if self.alias is None else self.alias or FORMER_PLAYER
        counts = Counts.of(game).reply_fields()
        return replies.Entry(rank=self._rank, name=name, guest=player.is_guest, game=game.pk, **counts)

    def period_reply(self) -> PeriodEntry:
        entry, player = self.entry, self.entry.player
        return PeriodEntry(
            rank=self._rank,
            name=player.username,
            guest=player.is_guest,
            points=entry.points,
            played=entry.played,
            wins=entry.wins,
        )


class Line(NamedTuple):
    """A row as plain values, which are all that a page shows of it. They key its HTML, and cost no models."""

    rank: int
    values: tuple[Any, ...]
    alias: str | None

    @property
    def player_id(self) -> int:
        return int(self.values[_OF_ENTRY.index("player_id")])

    @property
    def cursor(self) -> str:
        return self.as_row().cursor

    def as_row(self) -> Row:
        values = iter(self.values)
        of_entry, of_player, of_game = (
            {name: next(values) for name in names} for names in (_OF_ENTRY, _OF_PLAYER, Counts._fields)
        )
        entry = Entry(**of_entry)
        entry.player = Player(pk=entry.player_id, **of_player)
        entry.game = Game(pk=entry.game_id, **of_game) if entry.game_id else None
        return Row(self.rank, entry, self.alias)


def _marked(without: Mark) -> Q:
    """Entries or tallies, less those with a mark that is filtered out."""
    return Q(marks__in=[marks for marks in range(2 ** len(Mark)) if not marks & without]) if without else Q()


@cache
def _passing(without: Mark) -> QuerySet[Entry]:
    # However few games are strict, their own index finds them without passing over the others.
    return Entry.objects.filter(_marked(without), STRICT_MARKS if Mark.NOT_STRICT in without else Q())


def _in_order(entries: QuerySet[Entry]) -> QuerySet[Entry, Any]:
    return entries.order_by(*Entry.ORDER).values("pk")


def _bands(without: Mark) -> QuerySet[Tally, Any]:
    tallies = Tally.objects.filter(_marked(without), count__gt=0)
    return tallies.values_list("band").annotate(held=Sum("count")).order_by("band")


@cache
def _own_entries(without: Mark) -> QuerySet[Any]:
    """Each with all that its rank needs: its board's `bands`, and how many are `ahead` in its own."""
    same = Q(board=OuterRef("board"))
    bands, ahead = RowsOf(_bands(without).filter(same), "band", "held"), ahead_in_band(_passing(without).filter(same))
    entries = Entry.objects.filter(_marked(without)).select_related("game")
    return entries.only(*_OF_ENTRY, *(f"game__{name}" for name in _OF_OWN_GAME)).annotate(bands=bands, ahead=ahead)


@dataclass(frozen=True)
class Board:
    key: str
    viewer: Player | None = None
    filters: Filters = field(default_factory=Filters)
    aliases: Mapping[int | None, str | None] | None = None
    """For a tournament's round, the only names that may be shown."""
    unlisted: bool = False
    """The viewer is known to have no entry, so none is looked for."""

    @classmethod
    def of_deal(cls, deal: Deal, viewer: Player | None = None, filters: Filters | None = None) -> Self:
        """With no `filters`, the whole of the board that the viewer belongs on."""
        updates.catch_up(viewer)
        return cls.as_stored(deal, viewer, filters or Filters.listing(viewer))

    @classmethod
    def as_stored(cls, deal: Deal, viewer: Player | None, filters: Filters, *, unlisted: bool = False) -> Self:
        """A deal's board, for a caller who has caught up."""
        return cls(scoring.deal_board(deal.pk, bots=filters.bots), viewer, filters, names_on(deal), unlisted)

    @classmethod
    def of_period(cls, period: scoring.Period, day: date, suits: int, viewer: Player | None, filters: Filters) -> Self:
        """The week or month that holds `day`, or all time. The caller has caught up."""
        return cls(scoring.period_board(period, day, suits, filters.without, bots=filters.bots), viewer, filters)

    @property
    def strict(self) -> Self:
        """A deal's board, narrowed to its strict games."""
        return replace(self, filters=replace(self.filters, strict=True))

    @cached_property
    def circle(self) -> list[int]:
        """The players whom the friends' filter keeps."""
        if not self.viewer:
            return []
        # In a round, picking out the viewer's friends would tell which alias is whose.
        return [self.viewer.pk, *(self.viewer.friends.values_list("pk", flat=True) if self.aliases is None else ())]

    @cached_property
    def _entries(self) -> QuerySet[Entry]:
        if not self.filters.friends:
            return _passing(self.filters.without).filter(board=self.key)
        return Entry.objects.filter(pk__in=[entry.pk for entry in self._of_circle])

    @cached_property
    def _of_circle(self) -> list[Any]:
        """The circle's entries that pass the filters, each with its `pk` and its place in the order."""
        # Look them up by player first, or the query planner may scan the whole board in order.
        found = Entry.objects.filter(player__in=self.circle, board=self.key)
        rows = found.values_list(*Entry.ORDER, "pk", "marks", named=True)
        return sorted(row for row in rows if not row.marks & self.filters.without)

    @cached_property
    def bands(self) -> list[tuple[int, int]]:
        """Each band and how many entries it holds, best first. `scoring` says what a band stands for."""
        if self.filters.friends:
            return list(Counter(entry.band for entry in self._of_circle).items())
        if self._own:
            return [(band, held) for band, held in self._own.bands]
        return list(_bands(self.filters.without).filter(board=self.key))

    @cached_property
    def total(self) -> int:
        return sum(count for _, count in self.bands)

    def rows(self, first: int = 1, count: int = PAGE) -> list[Row]:
        """The rows from rank `first` on."""
        return self._ranked(self._chosen(range(first, first + count)), first)

    def _chosen(self, ranks: range) -> QuerySet[Entry, Any]:
        """The ids at these ranks. The bound on the band lets the database start from there in its index."""
        skip = ranks.start - 1
        for band, held in self.bands:
            if skip < held:
                return _in_order(self._entries.filter(band__gte=band))[skip : skip + len(ranks)]
            skip -= held
        return Entry.objects.none()

    def lines(self, first: int) -> list[Line]:
        """A page from rank `first` on, and the viewer with their neighbours wherever they stand. One query."""
        spans = [range(first, first + PAGE)]
        if self.you and self.you.rank and not set(around := ranks_around(self.you.rank)) <= set(spans[0]):
            spans.append(around)
        page, *more = (_LINES.filter(pk__in=self._chosen(span)).annotate(first=Value(span.start)) for span in spans)
        found = sorted(page.union(*more, all=True) if more else page, key=lambda values: values[: len(Entry.ORDER)])
        by_rank: dict[int, Line] = {}
        for start in {span.start for span in spans}:
            in_span = dict.fromkeys(values[:-1] for values in found if values[-1] == start)
            by_rank |= {rank: Line(rank, values, None) for rank, values in enumerate(in_span, start)}
        return [line._replace(alias=self._alias(line.player_id)) for _, line in sorted(by_rank.items())]

    def rank_after(self, cursor: str) -> int:
        key = _ORDER.key_in(cursor)
        return 1 + self._count_above(key, ~_ORDER.after(key))

    def rows_after(self, cursor: str) -> tuple[int, list[Row]]:
        key, first = _ORDER.key_in(cursor), self.rank_after(cursor)
        later = self._entries.filter(_ORDER.after(key), band__gte=key["band"])
        return first, self._ranked(_in_order(later)[:PAGE], first)

    def _ranked(self, chosen: QuerySet[Entry, Any], first: int) -> list[Row]:
        loaded = Entry.objects.filter(pk__in=chosen).select_related("player", "game").order_by(*Entry.ORDER)
        return [self._row(rank, entry) for rank, entry in enumerate(loaded, first)]

    def _row(self, rank: int | None, entry: Entry) -> Row:
        return Row(rank, entry, self._alias(entry.player_id))

    def _alias(self, player_id: int) -> str | None:
        return None if self.aliases is None else self.aliases.get(player_id) or ""

    def _count_above(self, key: Key, in_its_band: Q) -> int:
        """The entries in better bands than `key`'s, by their tallies, and those that are chosen in its own."""
        level = self._entries.filter(in_its_band, band=key["band"], sort__lte=key["sort"])
        return sum(count for band, count in self.bands if band < key["band"]) + level.count()

    @cached_property
    def _own(self) -> Any:
        """The viewer's entry as `_own_entries` gives it, if they have one."""
        if self.viewer is None or self.unlisted:
            return None
        # Without the limit, the query planner may expect many rows, and read every game to join them.
        return next(iter(_own_entries(self.filters.without).filter(board=self.key, player=self.viewer)[:1]), None)

    @cached_property
    def you(self) -> Row | None:
        """The viewer's own row, if it passes the filters."""
        if not (entry := self._own):
            return None
        entry.player = self.viewer
        if self.filters.friends:
            return self._row(1 + bisect_left(self._of_circle, tuple(_ORDER.key_of(entry).values())), entry)
        return self._row(1 + sum(held for band, held in self.bands if band < entry.band) + entry.ahead, entry)

    @property
    def percentile(self) -> int | None:
        return percentile_of(self.you.rank, self.total) if self.you and self.you.rank else None

    def ranks_of(self, player_ids: Collection[int]) -> dict[int, int]:
        """The rank of each of these players who has one."""
        ahead = ahead_in_band(self._entries)
        found = Entry.objects.filter(_marked(self.filters.without), board=self.key, player__in=player_ids)
        counted = found.values_list("player", "band", ahead)
        bands, above = [band for band, _ in self.bands], [0, *accumulate(held for _, held in self.bands)]
        return {player: 1 + above[bisect_left(bands, band)] + count for player, band, count in counted}

    def outlines_at(self, ranks: Collection[int]) -> dict[int, Row]:
        """The rows at these ranks, with only what `cursor` and `key` need. Only the bands that hold them are read."""
        wanted = sorted(ranks)
        rank_of: dict[int, int] = {}
        bands, above, skipped = [], 0, 0
        for band, held in self.bands:
            if inside := wanted[bisect_left(wanted, above + 1) : bisect_left(wanted, above + held + 1)]:
                bands.append(band)
                rank_of |= {rank - skipped: rank for rank in inside}
            else:
                skipped += held
            above += held
        numbered = self._entries.filter(band__in=bands).annotate(number=Window(RowNumber(), order_by=Entry.ORDER))
        found = {pk: rank_of[number] for pk, number in numbered.filter(number__in=rank_of).values_list("pk", "number")}
        entries = Entry.objects.filter(pk__in=found).select_related("player").only(*_OUTLINE)
        return {found[entry.pk]: Row(found[entry.pk], entry) for entry in entries}

    def filled_in(self, outlines: Sequence[Row]) -> dict[int | None, Row]:
        """These rows in full, by rank, less any that has changed since it was outlined."""
        entries = Entry.objects.select_related("player", "game").in_bulk([row.entry.pk for row in outlines])
        rows = ((row, self._row(row.rank, entries[row.entry.pk])) for row in outlines if row.entry.pk in entries)
        return {full.rank: full for outline, full in rows if full.key == outline.key}

    def latest(self, count: int) -> list[Row]:
        """The newest results on a deal's board, with no ranks."""
        newest = self._entries.filter(game__isnull=False).select_related("player", "game").order_by("-at")
        return [self._row(None, entry) for entry in newest[:count]]
