"""Friendship is mutual, and either side can end it with ``player.friends.remove(other)``."""

from collections.abc import Iterable

from django.db.models import Count

from spiderhub.accounts.models import Player
from spiderhub.core.errors import Refused
from spiderhub.core.ids import is_id

MAX_FRIENDS = 500


def owner_of_link(code: str) -> Player:
    if not (is_id(code) and (owner := Player.objects.filter(friend_code=code, is_active=True).first())):
        raise Refused("not_found")
    return owner


def befriend(player: Player, other: Player) -> None:
    if player.pk == other.pk:
        raise Refused("own_link")
    if not player.friends.filter(pk=other.pk).exists() and not introduce(player, [other.pk]):
        raise Refused("too_many_friends", most=MAX_FRIENDS)


def introduce(player: Player, others: Iterable[int]) -> int:
    """Make friends of as many of `others` as there is room for on both sides, and say how many."""
    room = max(0, MAX_FRIENDS - player.friends.count())
    with_room = Player.objects.filter(pk__in=list(others)).exclude(pk=player.pk).annotate(known=Count("friends"))
    chosen = list(with_room.filter(known__lt=MAX_FRIENDS).values_list("pk", flat=True)[:room])
    player.friends.add(*chosen)
    return len(chosen)


def friend_named(player: Player, name: str) -> Player:
    try:
        return player.friends.get(pk=Player.objects.get_by_natural_key(name).pk, is_active=True)
    except Player.DoesNotExist:
        raise Refused("not_friends") from None
