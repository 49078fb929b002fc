"""Asking people to a challenge, and what each side is told of the answer."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import Q
from django.dispatch import Signal

from spiderhub.accounts import friends
from spiderhub.accounts.models import Player
from spiderhub.challenges import finishing
from spiderhub.challenges.models import Challenge, Invitation
from spiderhub.core import locks
from spiderhub.core.errors import Refused

LISTED = 30

invited = Signal()
"""Sent with the `challenge`, the `player_ids` who were asked and the id of the player that it was `by`."""


@transaction.atomic
def invite(challenge: Challenge, player: Player, friend: Player) -> None:
    locks.player(player, friend.pk)
    send(finishing.lock(challenge), [friend.pk], by=player)


def send(challenge: Challenge, player_ids: Iterable[int], *, by: Player) -> None:
    """Call it with the challenge locked, or new. Someone who has declined is asked again."""
    staying = list(Player.objects.filter(pk__in=player_ids, leaving=False).values_list("pk", flat=True))
    challenge.invitations.filter(player__in=staying).update(declined=False)
    Invitation.objects.bulk_create(
        [Invitation(challenge=challenge, player_id=player_id) for player_id in staying], ignore_conflicts=True
    )
    invited.send(Invitation, challenge=challenge, player_ids=staying, by=by.pk)
    friends.notify(staying)


@transaction.atomic
def decline(challenge: Challenge, player: Player, *, undo: bool = False) -> None:
    """It also dismisses one that was missed."""
    locks.player(player)
    if not (invitation := player.invitations.filter(challenge=challenge)).exists():
        raise Refused("forbidden")
    finishing.lock(challenge)
    invitation.update(declined=not undo)
    friends.notify([player.pk])


@transaction.atomic
def unfriend(player: Player, other: Player) -> None:
    """End a friendship, with the invitations between the two, and the rematches that `other` could still send."""
    friends.unfriend(player, other)
    between = Invitation.objects.filter(
        Q(player=player, challenge__host=other) | Q(player=other, challenge__host=player)
    )
    finishing.lock_all(between.values_list("challenge", flat=True))
    between.delete()
    player.seats.filter(challenge__in=other.seats.values("challenge")).update(friends_only=True)


def unseated(challenge: Challenge) -> list[Invitation]:
    """The invitations that have led to no seat, each with its player."""
    sent = challenge.invitations.filter(player__is_active=True).exclude(player__in=challenge.taken.values("player"))
    return list(sent.select_related("player").order_by("pk")[:LISTED])
