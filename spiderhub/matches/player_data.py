"""A player's ratings, and their sides of matches. `spiderhub.players.registry` says what these functions are for."""

from typing import Any

from django.db.models import Q

from spiderhub.accounts.models import Player
from spiderhub.matches import pairing, ratings
from spiderhub.matches.models import Side

RELATIONS = ["matches.Rating.player", "matches.Side.player"]

BATCH = 20


def merge(guest: Player, player: Player) -> bool:
    """The guest's rating in a suit count goes on only if the player has none. Matches stay counted as they were."""
    return ratings.take_in_results(guest.pk) or _hand_over_ratings(guest, player) or _let_go(guest, player)


def delete(player: Player) -> bool:
    return _let_go(player, None)


def export(player: Player) -> dict[str, Any]:
    sides = player.sides.order_by("pk")
    return {
        "ratings": player.ratings.order_by("suits").values("suits", "points", "mu", "sigma", "matches"),
        "matches": sides.values("match", "match__unrated", "game", "score", "mu_before", "mu_after"),
    }


def _hand_over_ratings(guest: Player, player: Player) -> bool:
    at_stake = Q(sides__due=True) | Q(sides__match__unrated="", sides__match__challenge__finished_at=None)
    had = player.ratings.filter(Q(matches__gt=0) | at_stake)
    if not (moving := list(guest.ratings.exclude(suits__in=had.values("suits")))):
        return False
    ratings.remove(player.ratings.filter(suits__in=[rating.suits for rating in moving]))
    for rating in moving:
        rating.player = player
    ratings.save(moving)
    return True


def _let_go(player: Player, heir: Player | None) -> bool:
    """Stop the player's waiting, pass on a batch of their sides, and at last remove the ratings that are left."""
    if codes := list(player.sides.order_by("-pk").values_list("match", flat=True)[:BATCH]):
        pairing.cancel(codes)
        sides = Side.objects.filter(match__in=codes, player=player)
        sides.filter(rating__player=player).update(rating=None, due=False)
        sides.update(player=heir)
        return True
    ratings.remove(left := list(player.ratings.all()))
    return bool(left)
