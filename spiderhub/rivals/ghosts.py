"""The friends who run beside the table in a daily, because they have finished it."""

from django.db.models import F, OuterRef, Q, QuerySet, Subquery

from spiderhub.challenges import progress
from spiderhub.play.models import Game
from spiderhub.rivals.counting import FINISHED
from spiderhub.rivals.models import Rivalry

MOST = 3
"""With the player's own row, about as many as a phone's strip has room for."""

_ELIGIBLE = Game.objects.filter(
    FINISHED,
    ranked=True,
    seq__lte=progress.MOST_ACTIONS,
    player__is_active=True,
    player__leaving=False,
    player__is_bot=False,
)


def candidates(game: Game) -> QuerySet[Game]:
    """The games that could be ghosts in this one. Only a ranked daily has any, and any other costs no query."""
    if not (game.ranked and game.deal.day):
        return Game.objects.none()
    return _ELIGIBLE.filter(deal=game.deal_id, player__in=game.player.friends.values("pk"))


def chosen(game: Game) -> list[Game]:
    """Those of the friends whom the player has met most often. The best of hundreds would only discourage."""
    own, other = game.player_id, OuterRef("player")
    pair = Rivalry.objects.filter(Q(first=own, second=other) | Q(first=other, second=own))
    meetings = Subquery(pair.values(count=F("won") + F("lost") + F("drawn")))
    return list(candidates(game).select_related("player").order_by(meetings.desc(nulls_last=True), "ended_at")[:MOST])
