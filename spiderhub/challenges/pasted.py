"""A link pasted where a seed was asked for, alone or within a shared result."""

import re

from spiderhub.challenges.models import CODE_LENGTH, Challenge
from spiderhub.core.ids import ID_LENGTH
from spiderhub.deals import lookup, seeds
from spiderhub.deals.models import Deal
from spiderhub.play.models import Game

# Any host will do, since a site has several addresses. An id that was cut short is not found, rather than dealt.
_LINK = re.compile(rf"/(c|deals|games)/([a-z0-9]{{{CODE_LENGTH // 2},{ID_LENGTH}}})")


def linked(typed: str, suits: int | None) -> Challenge | Deal | None:
    """What the link leads to, or None if `typed` is a seed. A deal may be sealed: the caller decides who may play it.

    A game leads to its deal and never to its challenge, whose code is the way to a seat.
    """
    if not (link := _LINK.search(seeds.clean(seeds.literal(typed)))):
        return None
    if suits and lookup.stored_seed(typed, suits):
        return None
    kind, key = link.groups()
    if kind == "c":
        return Challenge.objects.by_code(key)
    return Deal.objects.by_id(key) if kind == "deals" else Game.objects.by_id(key).deal
