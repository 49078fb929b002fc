"""A link pasted where a seed was asked for, alone or within a shared result."""

from spiderhub.challenges.models import Challenge
from spiderhub.core.links import find_link
from spiderhub.deals import lookup, seeds
from spiderhub.deals.models import Deal
from spiderhub.play.models import Game

_CHALLENGE, _DEAL, _GAME = "challenges:detail", "leaderboards:deal", "play:game"


def linked(typed: str, suits: int | None) -> Challenge | Deal | None:
    """What the link leads to, or None if `typed` is a seed. A deal may be sealed: the caller decides who may play it.

    A game leads to its deal and never to its challenge, whose code is the way to a seat.
    """
    if not (link := find_link(seeds.literal(typed), _CHALLENGE, _DEAL, _GAME)):
        return None
    if suits and lookup.stored_seed(typed, suits):
        return None
    route, key = link
    if route == _CHALLENGE:
        return Challenge.objects.by_code(key)
    return Deal.objects.by_id(key) if route == _DEAL else Game.objects.by_id(key).deal
