"""The small facts about a player that their home page needs, in one statement."""

from datetime import date
from typing import Any, NamedTuple

from django.db.models import BooleanField, ExpressionWrapper, OuterRef, Subquery

from spiderhub.accounts.models import Player
from spiderhub.challenges import listing
from spiderhub.clubs.models import Club, Member
from spiderhub.core.expressions import NOW, RowsOf
from spiderhub.deals import days
from spiderhub.deals.models import Deal
from spiderhub.leaderboards import streaks
from spiderhub.play.models import Game
from spiderhub.reminders import seen
from spiderhub.rivals import tallies, updates
from spiderhub.site.history import in_order_played
from spiderhub.tournaments.listing import may_be_waiting

_PLAYER = OuterRef("pk")
_GAMES = Game.objects.filter(player=_PLAYER)
_LAST_FIRST = in_order_played(_GAMES).reverse()
_NEWEST_DEAL = Subquery(Game.objects.filter(player=OuterRef(_PLAYER)).order_by("-created_at").values("deal")[:1])
_FACTS = Player.objects.values_list(
    RowsOf(streaks.days_played(_GAMES), "day", "counts"),
    tallies.FEATURED,
    RowsOf(Member.objects.filter(player=_PLAYER).order_by("pk"), "club", "club__name", "club__suits"),
    RowsOf(_LAST_FIRST.unfinished(NOW).filter(seq__gt=0), "pk", "deal", "deal__day", "ranked"),
    Subquery(_LAST_FIRST.values("pk")[:1]),
    Subquery(Deal.objects.filter(pk=_NEWEST_DEAL).values("suits")),
    listing.is_invited(_PLAYER),
    listing.may_be_seated(_PLAYER),
    may_be_waiting(_PLAYER),
    seen.HAS_UNSEEN,
    ExpressionWrapper(updates.IS_BEHIND, BooleanField()),
)


class Unfinished(NamedTuple):
    pk: str
    deal_id: str
    closes_soon: bool
    """It is the ranked game of yesterday's daily."""


class Overview(NamedTuple):
    streak: streaks.Streak
    days_played: list[date]
    rival: tallies.Rival | None
    clubs: list[Club]
    unfinished: list[Unfinished]
    """The games that have a move and can go on, last played first."""
    in_progress: str | None
    """The id of the first of those, unless another game was played or begun since."""
    usual_suits: int | None
    """None for a player with no game."""
    may_be_invited: bool
    may_be_seated: bool
    may_have_tournaments: bool
    has_reminders: bool


def _facts(player: Player) -> Any:
    """A player who has just been deleted has none."""
    return next(iter(_FACTS.filter(pk=player.pk)), ([], [], [], [], None, None, False, False, False, False, False))


def overview_of(player: Player) -> Overview:
    *found, tallies_are_behind = _facts(player)
    if tallies_are_behind:
        updates.count_for(player)
        *found, _ = _facts(player)
    played, rivals, clubs, games, last, suits, invited, seated, tournaments, reminders = found
    played, today = [(date.fromisoformat(day), bool(counts)) for day, counts in played], days.today().isoformat()
    unfinished = [Unfinished(pk, deal, bool(ranked and day and day < today)) for pk, deal, day, ranked in games]
    return Overview(
        streaks.streak_of(played),
        [day for day, counts in played if counts],
        tallies.featured(player, rivals),
        [Club(pk=club_id, name=name, suits=suits, invite="") for club_id, name, suits in clubs],
        unfinished,
        last if any(game.pk == last for game in unfinished) else None,
        suits,
        invited,
        seated,
        tournaments,
        reminders,
    )
