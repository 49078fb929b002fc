"""A player's games in the order that they were played, and the filters of that list."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta
from typing import Any, NamedTuple

from django.core.paginator import Paginator
from django.db.models import Case, DateTimeField, DurationField, ExpressionWrapper, F, IntegerField, Q, When
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from game import Status
from game.cards import SUIT_COUNTS
from spiderhub.accounts.models import Player
from spiderhub.api.cursors import Order
from spiderhub.challenges.models import Seat
from spiderhub.matches.verdicts import RESULTS
from spiderhub.play.models import WITH_A_MOVE, GameQuerySet
from spiderhub.site.templatetags.results import suits_name

GAMES_A_PAGE = 20

# On SQLite, Django multiplies a duration only by a plain `IntegerField`.
_ELAPSED_MS = ExpressionWrapper(F("elapsed_ms"), IntegerField())
_ELAPSED = ExpressionWrapper(_ELAPSED_MS * timedelta(milliseconds=1), DurationField())
_LAST_PLAYED = Case(
    # A casual game may be stored days after its end, and an expired one ends long after its last action.
    When(status__in=[Status.WON.value, Status.RESIGNED.value], then="ended_at"),
    When(seq__gt=0, started_at__isnull=False, then=F("started_at") + _ELAPSED),
    default="created_at",
    output_field=DateTimeField(),
)
_NEWEST_FIRST = Order("-last_played", "-created_at", "-pk")


def in_order_played(games: GameQuerySet) -> GameQuerySet:
    """Oldest first, by each game's last action, or by its start if it has none."""
    return games.alias(last_played=_LAST_PLAYED).order_by("last_played", "created_at", "pk")


def in_a_match(player: Player) -> Q:
    """The player's games that were played in a match."""
    return Q(pk__in=player.sides.values("game"))


def played_by(player: Player) -> Q:
    """The player's games with a move, and those of decided matches, which can be lost without one."""
    return WITH_A_MOVE | Q(pk__in=player.sides.exclude(score=None).values("game"))


class Choice(NamedTuple):
    label: str
    games: Q


class Filter(NamedTuple):
    """`name` and the keys of `choices` are as in the page's address. `chosen` is empty for all games."""

    name: str
    label: str
    choices: dict[str, Choice]
    chosen: str


def filters_in(query: QueryDict, player: Player) -> list[Filter]:
    """A value that is not offered chooses nothing."""
    unfinished = Q(pk__in=player.games.unfinished())
    won = Q(status=Status.WON.value)
    # A match goes by its verdict, and a game that was played on from the middle is neither won nor lost.
    by_runs = ~in_a_match(player) & Q(played_on=False)
    matches = {result: Q(pk__in=player.sides.filter(score=score).values("game")) for score, result in RESULTS.items()}
    seated_deals = Seat.objects.filter(player=player).values("challenge__deal")
    ways = {
        "casual": Choice(_("Casual"), Q(deal__casual=True)),
        "daily": Choice(pgettext("way of playing", "Daily"), Q(deal__day__isnull=False)),
        "match": Choice(pgettext("way of playing", "Match"), in_a_match(player)),
        "friends": Choice(_("With friends"), (Q(deal__private=True) | Q(deal__in=seated_deals)) & ~in_a_match(player)),
        "seed": Choice(_("Seed"), Q(deal__day=None, deal__private=False, deal__casual=False)),
    }
    suits = {str(count): Choice(suits_name(count), Q(deal__suits=count)) for count in SUIT_COUNTS}
    outcomes = {
        "won": Choice(_("Won"), (by_runs & won) | matches["won"]),
        "drawn": Choice(_("Drawn"), matches["drawn"]),
        "lost": Choice(_("Lost"), (by_runs & ~won & ~unfinished) | matches["lost"]),
        "unfinished": Choice(_("Unfinished"), unfinished),
    }
    offered = (("way", _("Way of playing"), ways), ("suits", _("Suits"), suits), ("outcome", _("Outcome"), outcomes))
    return [
        Filter(name, label, choices, value if (value := query.get(name, "")) in choices else "")
        for name, label, choices in offered
    ]


def listed(player: Player, filters: list[Filter]) -> GameQuerySet:
    """The games that were played and pass every filter."""
    chosen = (each.choices[each.chosen].games for each in filters if each.chosen)
    return player.games.filter(played_by(player), *chosen)


@dataclass(frozen=True)
class History:
    """A page of games, newest first. Each has its deal, `last_played`, and its `side` of any match."""

    games: list[Any]
    total: int
    number: int
    pages: int
    older: str | None
    """The next page's cursor, if there is one."""

    def __iter__(self) -> Iterator[Any]:
        return iter(self.games)

    def __len__(self) -> int:
        return len(self.games)


def page_of(games: GameQuerySet, player: Player, query: QueryDict) -> History:
    """The page of the player's `games` that follows the cursor `after`, or else the one with the number `page`."""
    ordered = games.with_deal().annotate(last_played=_LAST_PLAYED).order_by(*_NEWEST_FIRST.fields)
    paginator = Paginator(ordered, GAMES_A_PAGE)
    number = paginator.get_page(query.get("page")).number
    found: list[Any] = []
    if cursor := query.get("after"):
        found = list(ordered.filter(_NEWEST_FIRST.after(_NEWEST_FIRST.key_in(cursor)))[: GAMES_A_PAGE + 1])
    found = found or list(ordered[(number - 1) * GAMES_A_PAGE : number * GAMES_A_PAGE + 1])
    page = found[:GAMES_A_PAGE]
    of_matches = player.sides.filter(game__in=[game.pk for game in page]).select_related("match")
    sides = {side.game: side for side in of_matches}
    for game in page:
        game.side = sides.get(game.pk)
    older = _NEWEST_FIRST.cursor_of(page[-1]) if len(found) > len(page) else None
    return History(page, paginator.count, number, paginator.num_pages, older)
