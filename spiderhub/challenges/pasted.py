"""A link pasted where a seed was asked for, alone or within a shared result."""

from collections.abc import Callable

from spiderhub.challenges.models import Challenge
from spiderhub.core.links import Pasted, find_link
from spiderhub.deals import lookup, seeds
from spiderhub.deals.models import Deal
from spiderhub.play.models import Game

_finders: dict[str, Callable[[str], Challenge | Deal]] = {
    "challenges:detail": Challenge.objects.by_code,
    "leaderboards:deal": Deal.objects.by_id,
    # Never to its challenge, whose code is the way to a seat.
    "play:game": lambda game_id: Game.objects.by_id(game_id).deal,
}


def register(route: str, finder: Callable[[str], Challenge | Deal]) -> None:
    """For a later app whose page leads to cards. `finder` takes the id in the page's address."""
    _finders[route] = finder


def link_in(typed: str, suits: int | None) -> Pasted | None:
    """None if `typed` is a seed. One that was played before links were read stays a seed."""
    link = find_link(seeds.literal(typed), *_finders)
    return link if link and not (suits and lookup.stored_seed(typed, suits)) else None


def follow(link: Pasted) -> Challenge | Deal:
    """A deal may be sealed: the caller decides who plays it."""
    return _finders[link.route](link.key)
