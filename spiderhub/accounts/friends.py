"""Friendship is mutual, and either side can end it."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import Count, QuerySet
from django.db.models.signals import m2m_changed
from django.dispatch import Signal

from spiderhub.accounts.models import Player
from spiderhub.core import locks
from spiderhub.core.errors import Refused
from spiderhub.core.ids import is_id
from spiderhub.realtime.pubsub import pubsub

MAX_FRIENDS = 500

unfriended = Signal()
"""`player` has ended a friendship with `other`. Sent in that transaction, with both locked."""


def friends_topic(player_id: int) -> str:
    """The pub/sub topic of a player's friends, their names, and the invitations and seats that the player has."""
    return f"friends:{player_id}"


def dailies_topic(player_id: int) -> str:
    """The pub/sub topic of a player's results in the dailies, which their friends and clubs follow."""
    return f"dailies:{player_id}"


def notify(player_ids: Iterable[int]) -> None:
    for player_id in player_ids:
        pubsub.publish_on_commit(friends_topic(player_id))


def _befriendable() -> QuerySet[Player]:
    return Player.objects.filter(leaving=False, house_level=None)


def owner_of_link(code: str) -> Player:
    if not (is_id(code) and (owner := _befriendable().filter(friend_code=code, is_active=True).first())):
        raise Refused("not_found")
    return owner


@transaction.atomic
def befriend(player: Player, other: Player) -> None:
    if player.pk == other.pk:
        raise Refused("own_link")
    locks.player(player, other.pk)
    if not _befriendable().filter(pk=other.pk).exists():
        raise Refused("not_found")
    if not player.friends.filter(pk=other.pk).exists() and not introduce(player, [other.pk]):
        raise Refused("too_many_friends", most=MAX_FRIENDS)


@transaction.atomic
def unfriend(player: Player, other: Player) -> None:
    locks.player(player, other.pk)
    player.friends.remove(other)
    unfriended.send(Player, player=player, other=other)
    notify([player.pk, other.pk])


def introduce(player: Player, others: Iterable[int]) -> int:
    """Make friends of as many of `others` as there is room for on both sides, and say how many."""
    if player.house_level:
        return 0
    room = max(0, MAX_FRIENDS - player.friends.count())
    with_room = _befriendable().filter(pk__in=list(others)).exclude(pk=player.pk).annotate(known=Count("friends"))
    chosen = list(with_room.filter(known__lt=MAX_FRIENDS).values_list("pk", flat=True)[:room])
    # In one order, whoever asks: `friends.add` writes its own side first, so two who add each other would deadlock.
    pairs = sorted(pair for other in chosen for pair in ((player.pk, other), (other, player.pk)))
    link = Player.friends.through
    link.objects.bulk_create([link(from_player_id=one, to_player_id=two) for one, two in pairs], ignore_conflicts=True)
    # As `friends.add` would, for the apps that store something about each pair.
    m2m_changed.send(link, instance=player, action="post_add", reverse=False, model=Player, pk_set=set(chosen))
    notify([player.pk, *chosen])
    return len(chosen)


def friend_named(player: Player, name: str) -> Player:
    try:
        return player.friends.get(pk=Player.objects.get_by_natural_key(name).pk, is_active=True)
    except Player.DoesNotExist:
        raise Refused("not_friends") from None
