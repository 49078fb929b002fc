"""Reading a rating board, at a cost that does not grow with it. Equal ratings share a rank."""

from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter
from typing import Any, NamedTuple

from django.db.models import Count, Q, QuerySet, Sum

from spiderhub.accounts.models import Player
from spiderhub.api.cursors import PAGE, Order
from spiderhub.core.ranks import ranked
from spiderhub.matches.models import Listing, Rating, RatingTally
from spiderhub.matches.replies import RatingEntry

_ORDER = Order("-points", "pk")


@dataclass(frozen=True)
class Filters:
    """`bots` gives the bot accounts in place of the people, and `friends` keeps the viewer and their friends."""

    bots: bool = False
    friends: bool = False


class Row(NamedTuple):
    """`rating.player` is loaded. A rating that is not on the board has no rank."""

    rank: int | None
    rating: Rating

    @property
    def cursor(self) -> str:
        return _ORDER.cursor_of(self.rating)

    def reply(self) -> RatingEntry:
        rating, player = self.rating, self.rating.player
        return RatingEntry(
            rank=self.rank,
            name=player.username,
            guest=player.is_guest,
            bot=player.is_bot,
            rating=rating.points,
            provisional=rating.skill.provisional,
            matches=rating.matches,
        )


def _ranked(page: list[Rating], first: int, first_rank: int | None) -> list[Row]:
    return [Row(*each) for each in ranked(page, attrgetter("points"), start=first, first_rank=first_rank)]


@dataclass(frozen=True)
class RatingBoard:
    suits: int
    viewer: Player | None
    filters: Filters

    @property
    def _key(self) -> dict[str, object]:
        return {"suits": self.suits, "listing": Listing.BOTS if self.filters.bots else Listing.PEOPLE}

    @cached_property
    def _ratings(self) -> QuerySet[Rating]:
        if not self.filters.friends:
            return Rating.objects.filter(**self._key)
        circle = [self.viewer.pk, *self.viewer.friends.values_list("pk", flat=True)] if self.viewer else []
        # Look them up by player first, or the query planner may scan the whole board in order.
        found = Rating.objects.filter(player__in=circle).values_list("pk", "suits", "listing")
        return Rating.objects.filter(pk__in=[pk for pk, *key in found if key == list(self._key.values())])

    def _count(self, points: Q) -> int:
        if self.filters.friends:
            return self._ratings.filter(points).count()
        return RatingTally.objects.filter(points, **self._key).aggregate(held=Sum("count"))["held"] or 0

    @cached_property
    def total(self) -> int:
        return self._count(Q())

    def rows(self, first: int) -> list[Row]:
        """A page of rows, from the `first` in order."""
        ratings, ahead = self._ratings, 0
        if first > 1:
            if not (start := self._points_at(first)):
                return []
            ratings, ahead = ratings.filter(points__lte=start[0]), start[1]
        skip = first - 1 - ahead
        page = list(ratings.select_related("player").order_by(*_ORDER.fields)[skip : skip + PAGE])
        return _ranked(page, first, ahead + 1)

    def rows_after(self, cursor: str) -> tuple[int, list[Row]]:
        key = _ORDER.key_in(cursor)
        ahead = self._count(Q(points__gt=key["points"]))
        first = ahead + self._ratings.filter(points=key["points"], pk__lte=key["pk"]).count() + 1
        later = self._ratings.filter(_ORDER.after(key), points__lte=key["points"])
        page = list(later.select_related("player").order_by(*_ORDER.fields)[:PAGE])
        tied = page and page[0].points == key["points"]
        return first, _ranked(page, first, ahead + 1 if tied else None)

    def _points_at(self, position: int) -> tuple[int, int] | None:
        """The points of the row at `position`, and how many rows have more."""
        if self.filters.friends:
            tallies: Any = self._ratings.values_list("points").annotate(Count("pk"))
        else:
            tallies = RatingTally.objects.filter(**self._key).values_list("points", "count")
        ahead = 0
        for points, count in tallies.order_by("-points"):
            if ahead + count >= position:
                return points, ahead
            ahead += count
        return None

    @cached_property
    def you(self) -> Row | None:
        """The viewer's own row, once they have had a rated match."""
        if not (self.viewer and (mine := self.viewer.ratings.filter(suits=self.suits, matches__gt=0).first())):
            return None
        listed = mine.listing == self._key["listing"]
        return Row(1 + self._count(Q(points__gt=mine.points)) if listed else None, mine)
