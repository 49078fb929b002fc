"""The small facts about a player that their home page needs, in one statement."""

from datetime import date
from typing import Any, NamedTuple

from django.db.models import OuterRef, Subquery

from game.cards import SUIT_COUNTS
from spiderhub.accounts.models import Player
from spiderhub.challenges import listing
from spiderhub.clubs.models import Club, Member
from spiderhub.core.expressions import NOW, RowsOf
from spiderhub.deals.models import Deal
from spiderhub.leaderboards import streaks
from spiderhub.matches.models import Rating
from spiderhub.play.models import Game
from spiderhub.site.history import in_order_played
from spiderhub.tournaments.listing import may_be_waiting

_PLAYER = OuterRef("pk")
_GAMES = Game.objects.filter(player=_PLAYER)
_LAST_FIRST = in_order_played(_GAMES).reverse()
_NEWEST_DEAL = Subquery(Game.objects.filter(player=OuterRef(_PLAYER)).order_by("-created_at").values("deal")[:1])
_FACTS = Player.objects.values_list(
    RowsOf(streaks.days_played(_GAMES), "day", "counts"),
    RowsOf(Rating.objects.filter(player=_PLAYER, matches__gt=0), "suits", "points", "mu", "sigma"),
    RowsOf(Member.objects.filter(player=_PLAYER).order_by("pk"), "club", "club__name", "club__suits"),
    RowsOf(_LAST_FIRST.unfinished(NOW).filter(seq__gt=0), "pk", "deal"),
    Subquery(_LAST_FIRST.values("pk")[:1]),
    Subquery(Deal.objects.filter(pk=_NEWEST_DEAL).values("suits")),
    listing.is_invited(_PLAYER),
    may_be_waiting(_PLAYER),
)


class Overview(NamedTuple):
    streak: streaks.Streak
    ratings: dict[int, Rating]
    clubs: list[Club]
    unfinished: dict[str, str]
    """The ids of the games that have a move and can go on, last played first, each with its deal's."""
    in_progress: str | None
    """The first of those, unless another game was played or begun since."""
    usual_suits: int
    may_be_invited: bool
    may_have_tournaments: bool


def overview_of(player: Player) -> Overview:
    """A player who has just been deleted has an empty one."""
    found: Any = next(iter(_FACTS.filter(pk=player.pk)), ([], [], [], [], None, None, False, False))
    played, ratings, clubs, games, last, suits, invited, tournaments = found
    unfinished = dict(games)
    return Overview(
        streaks.streak_of((date.fromisoformat(day), bool(counts)) for day, counts in played),
        {suits: Rating(points=points, mu=mu, sigma=sigma) for suits, points, mu, sigma in ratings},
        [Club(pk=club_id, name=name, suits=suits) for club_id, name, suits in clubs],
        unfinished,
        last if last in unfinished else None,
        suits or SUIT_COUNTS[0],
        invited,
        tournaments,
    )
