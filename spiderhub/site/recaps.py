"""How the last daily that a player played turned out, once it has closed. The home page shows each recap once."""

from collections.abc import Iterable
from datetime import date
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from game.cards import SUIT_COUNTS
from spiderhub.accounts.models import Player
from spiderhub.core.errors import Refused
from spiderhub.core.expressions import NOW, RowsOf
from spiderhub.deals import days
from spiderhub.leaderboards.boards import entries_in
from spiderhub.leaderboards.models import Entry, Tally
from spiderhub.play.models import Game
from spiderhub.rivals import tallies
from spiderhub.site import dailies

RIVALS_UNFOLDED = 3

_BOARD = Q(board=OuterRef("entry__board"))
_FIRST = Entry.objects.filter(_BOARD).order_by(*Entry.ORDER)[:1]
_SAME_DEAL = Game.objects.filter(deal=OuterRef("deal"))
GAMES = dailies.games_ranked_on(_BOARD).annotate(
    is_final=(Q(deal__closed_at__isnull=False) | Q(deal__closes_at__lte=NOW)) & Q(entry__isnull=False),
    total=entries_in(Tally.objects.filter(_BOARD)),
    first=RowsOf(_FIRST, "player__username", "game", "game__runs", "game__turned", "game__moves"),
    unsettled=Exists(_SAME_DEAL.filter(board_due=True)) | Exists(_SAME_DEAL.overdue(NOW)),
    **tallies.MEETINGS,
)
"""With all that `dailies.GAMES` has, so that the home page reads today's games and the recap's in one statement."""


class Winner(NamedTuple):
    name: str
    played: tallies.Played


class Final(NamedTuple):
    """The player's game on one of the day's deals, and its place."""

    game: Game
    rank: int
    total: int
    winner: Winner
    rivals: list[tallies.Met]


class Recap(NamedTuple):
    day: date
    deals: list[Final]

    @property
    def is_short(self) -> bool:
        return len(self.deals) == 1 and len(self.deals[0].rivals) <= RIVALS_UNFOLDED


def latest(player: Player) -> Recap | None:
    """Its deals are in order of suits. The caller has caught up the boards and the tallies."""
    listed = player.games.filter(entry__isnull=False, deal__day__lte=_last_closed_day())
    newest = listed.order_by("-deal__day").values("pk")[: 2 * len(SUIT_COUNTS)]
    games = list(GAMES.filter(pk__in=newest, is_final=True))
    day = max((game.deal.day for game in games), default=None)
    return _recap([game for game in games if game.deal.day == day])


def unseen_day(player: Player, played: Iterable[date]) -> date | None:
    """The day whose recap the home page owes the player. `played` are the days of their dailies."""
    closed = _last_closed_day()
    day = max((day for day in played if day <= closed), default=None)
    return None if day and player.recap_seen and day <= player.recap_seen else day


def settled(day: date, games: Iterable[Any]) -> Recap | None:
    """For the home page, from a player's `GAMES`, with the deal that has most rivals first.

    A large board takes a while to settle at the close, and has no recap until it has, since a rank that is shown once
    has to be the final one.
    """
    finals = [game for game in games if game.deal.day == day and game.is_final]
    if any(game.unsettled for game in finals) or not (recap := _recap(finals)):
        return None
    return recap._replace(deals=sorted(recap.deals, key=lambda final: -len(final.rivals)))


def mark_seen(player: Player, game_id: str) -> date:
    """The recap is named by a game in it, so that a page which was drawn for someone else marks nothing."""
    deal = player.games.by_id(game_id).deal
    if not (deal.day and deal.closed):
        raise Refused("not_found")
    Player.objects.filter(Q(recap_seen=None) | Q(recap_seen__lt=deal.day), pk=player.pk).update(recap_seen=deal.day)
    return deal.day


def _last_closed_day() -> date:
    yesterday = days.today() - days.ONE_DAY
    return yesterday if days.close_of(yesterday) <= timezone.now() else yesterday - days.ONE_DAY


def _recap(games: list[Any]) -> Recap | None:
    if not games:
        return None
    finals = []
    for game in sorted(games, key=lambda game: game.deal.suits):
        [[name, *played]] = game.first
        winner = Winner(name, tallies.Played(*played))
        finals.append(Final(game, dailies.rank_of(game), game.total, winner, tallies.met_in(game)))
    return Recap(games[0].deal.day, finals)
