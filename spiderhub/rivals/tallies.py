"""Reading tallies, each from one player's side. Call `updates.catch_up` first. None takes more than one statement."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import Exists, F, OuterRef, Q
from django.urls import reverse

from game.table import RUNS_TO_WIN
from spiderhub.accounts.models import Player
from spiderhub.api.cursors import PAGE, Order
from spiderhub.challenges.models import Challenge
from spiderhub.core.expressions import RowsOf
from spiderhub.core.head_to_head import Result, ResultWord
from spiderhub.deals.days import TODAY
from spiderhub.deals.models import Deal
from spiderhub.play.entries import standing
from spiderhub.play.models import Game
from spiderhub.rivals.counting import FINISHED
from spiderhub.rivals.models import Meeting, Rivalry, RivalryQuerySet

FEATURED_AMONG = 5


class Tally(NamedTuple):
    won: int
    lost: int
    drawn: int
    streak: int
    """The latest wins in a row, or below 0 the losses."""

    @property
    def played(self) -> int:
        return self.won + self.lost + self.drawn

    def turned_round(self) -> "Tally":
        return Tally(self.lost, self.won, self.drawn, -self.streak)


class Rival(NamedTuple):
    player_id: int
    name: str
    tally: Tally
    played_today: bool
    """They have finished one of today's dailies."""
    is_bot: bool

    @property
    def url(self) -> str:
        """The pair's page."""
        return reverse("rivals:pair", args=[Player(pk=self.player_id).profile_code])


class Played(NamedTuple):
    """One side of a meeting."""

    game: str
    runs: int
    turned: int
    moves: int


class Met(NamedTuple):
    """A friend whose game counts against one of the player's. `result` and `tally` are the player's."""

    player_id: int
    name: str
    played: Played
    result: ResultWord
    tally: Tally


class Row(NamedTuple):
    """A meeting from one player's side."""

    deal: Deal
    challenge: Challenge | None
    at: datetime
    result: ResultWord
    own: Played
    theirs: Played

    @property
    def went_by_time(self) -> bool:
        both_won = self.own.runs == self.theirs.runs == RUNS_TO_WIN
        return both_won and self.challenge is not None and self.challenge.policy.time_counts


class Page(NamedTuple):
    rivals: list[Rival]
    after: str | None
    """The cursor of the next page, if there is one."""


_ORDER = Order("-met_at", "-pk")
_SHOWN = Q(first__is_active=True, first__leaving=False, second__is_active=True, second__leaving=False)
_PEOPLE = Q(first__is_bot=False, second__is_bot=False)
_TODAYS = Game.objects.filter(FINISHED, deal__in=Deal.objects.filter(day=TODAY), ranked=True)
_SIDES = ("first", "second")
_COLUMNS = (
    *Tally._fields,
    *(
        column
        for side in _SIDES
        for column in (side, f"{side}__username", Exists(_TODAYS.filter(player=OuterRef(side))), f"{side}__is_bot")
    ),
)
_ROWS = Rivalry.objects.order_by(*_ORDER.fields).values_list(*_COLUMNS, "met_at", "pk")


def _rival(player_id: int, row: Sequence[Any]) -> Rival:
    tally, first, second = Tally._make(row[:4]), row[4:8], row[8:12]
    (rival_id, name, played, bot), tally = (second, tally) if first[0] == player_id else (first, tally.turned_round())
    return Rival(rival_id, name, tally, bool(played), bool(bot))


def _latest(rivalries: RivalryQuerySet, most: int) -> Q:
    """Chosen in a subquery, so that the database works out the columns of these alone."""
    return Q(pk__in=rivalries.filter(_SHOWN).order_by(*_ORDER.fields).values("pk")[:most])


class _Key(NamedTuple):
    met_at: datetime
    pk: int


def page_of(player: Player, after: str | None = None, size: int = PAGE, *, with_bots: bool = False) -> Page:
    """The player's friends, the most lately met first. A bot account can be a friend, but never meets anyone."""
    own = Rivalry.objects.of(player.pk).filter(Q() if with_bots else _PEOPLE)
    rows = list(_ROWS.filter(_latest(own.filter(_ORDER.after(_ORDER.key_in(after))) if after else own, size + 1)))
    more = _ORDER.cursor_of(_Key(*rows[size - 1][-2:])) if len(rows) > size else None
    return Page([_rival(player.pk, row) for row in rows[:size]], more)


def between(player: Player, other_id: int) -> Rival | None:
    """The other player as this one's rival, if they are friends."""
    rows = _ROWS.filter(_SHOWN, pk__in=Rivalry.objects.between(player.pk, other_id))
    return next((_rival(player.pk, row) for row in rows), None)


_LATELY_MET = _latest(Rivalry.objects.of(OuterRef(OuterRef("pk"))).filter(_PEOPLE), FEATURED_AMONG)
FEATURED = RowsOf(Rivalry.objects.filter(_LATELY_MET).order_by(*_ORDER.fields), *_COLUMNS)
"""For a query of players: what `featured` takes."""


def featured(player: Player, rows: Sequence[Sequence[Any]]) -> Rival | None:
    """The rival for the home page: of those most lately met, the first who has played today, or else the first."""
    return max((_rival(player.pk, row) for row in rows), key=lambda rival: rival.played_today, default=None)


def _against(own: str, other: str) -> RowsOf:
    """The meetings on a game's deal in which its player is on side `own`: what a `Met` needs, and their own game."""
    won, lost, sign = ("won", "lost", 1) if own == "first" else ("lost", "won", -1)
    # Don't filter on the game's id: the query planner would expect one row, and scan the players for each.
    on_the_deal = {"deal": OuterRef("deal"), f"rivalry__{own}": OuterRef("player")}
    shown = {f"rivalry__{other}__is_active": True, f"rivalry__{other}__leaving": False}
    return RowsOf(
        Meeting.objects.filter(**on_the_deal, **shown),
        f"rivalry__{other}",
        f"rivalry__{other}__username",
        *(f"{other}_{name}" for name in Played._fields),
        F("result") * sign,
        f"rivalry__{won}",
        f"rivalry__{lost}",
        "rivalry__drawn",
        F("rivalry__streak") * sign,
        f"{own}_game",
    )


MEETINGS = {"met_as_first": _against("first", "second"), "met_as_second": _against("second", "first")}
"""For a query of games: the annotations that `met_in` reads."""

_GAMES = Game.objects.annotate(**MEETINGS).values_list("pk", *MEETINGS, named=True)


def met_in(game: Any) -> list[Met]:
    """The friends whose games count against a game that was read with `MEETINGS`, best first."""
    rows = [row for *row, own_game in game.met_as_first + game.met_as_second if own_game == game.pk]
    met = [Met(row[0], row[1], Played._make(row[2:6]), Result(row[6]).word, Tally._make(row[7:])) for row in rows]
    return sorted(met, key=lambda each: (standing(*each.played[1:]), each.name))


def on_game(game: Game) -> list[Met]:
    """As `met_in`, for any game. They are for its player alone to see."""
    return [met for row in _GAMES.filter(pk=game.pk) for met in met_in(row)]


def row_of(meeting: Meeting, *, is_first: bool) -> Row:
    first = Played(meeting.first_game, meeting.first_runs, meeting.first_turned, meeting.first_moves)
    second = Played(meeting.second_game, meeting.second_runs, meeting.second_turned, meeting.second_moves)
    result, own, theirs = (meeting.result, first, second) if is_first else (-meeting.result, second, first)
    return Row(meeting.deal, meeting.challenge, meeting.at, Result(result).word, own, theirs)
