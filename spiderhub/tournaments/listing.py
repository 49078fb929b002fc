"""The tournaments on a player's home page."""

from typing import Any

from django.db.models import Exists, F, OuterRef, Q, Subquery

from spiderhub.accounts.models import Player
from spiderhub.tournaments.models import Entrant, Tournament

LISTED = 3


def may_be_waiting(player: OuterRef) -> Any:
    """For a query that a page makes anyway. If it is false, `waiting_for` would find nothing."""
    entered = Entrant.objects.filter(player=player, active=True, tournament__ended_at=None)
    of_a_club = Tournament.objects.filter(club__members__player=player, ended_at=None)
    return Exists(entered) | Exists(of_a_club)


def waiting_for(player: Player) -> list[Any]:
    """Those that the player is in and that are not over, and then their clubs' that they could join. One query.

    Each has `entered`, and `own_game`: the id of the player's game in play, if any. Those with one come first.
    """
    seats = player.entrants.filter(active=True)
    in_a_club = Q(club__in=player.memberships.values("club"), started__lt=F("length"))
    unanswered = in_a_club & ~Q(pk__in=player.entrants.values("tournament"))
    in_play = player.games.unfinished().filter(deal=OuterRef("current__deal"), ranked=True)
    found = Tournament.objects.filter(Q(pk__in=seats.values("tournament")) | unanswered, ended_at=None).annotate(
        entered=Exists(seats.filter(tournament=OuterRef("pk"))), own_game=Subquery(in_play.values("pk")[:1])
    )
    return list(found.order_by(F("own_game").asc(nulls_last=True), "-entered", "-created_at")[:LISTED])
