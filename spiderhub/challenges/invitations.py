"""Asking people to a challenge, and what each side is told of the answer."""

from collections.abc import Iterable
from datetime import timedelta
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Count, Exists, OuterRef, Q
from django.http import HttpRequest
from django.utils import timezone

from spiderhub.accounts import friends
from spiderhub.accounts.models import Player
from spiderhub.challenges import finishing
from spiderhub.challenges.models import Challenge, Invitation, Seat
from spiderhub.core import locks
from spiderhub.core.errors import Refused

LISTED = 30
MISSED_STAY = timedelta(days=3)
"""How long after its challenge's close an invitation that was never answered is still shown."""


class Received(NamedTuple):
    """The challenges that a player is invited to and has no seat in, newest first."""

    waiting: list[Challenge]
    missed: list[Challenge]
    declined: list[Challenge]
    """Those that could still be joined."""


@transaction.atomic
def invite(challenge: Challenge, player: Player, friend: Player) -> None:
    locks.player(player, friend.pk)
    send(finishing.lock(challenge), [friend.pk])


def send(challenge: Challenge, player_ids: Iterable[int]) -> None:
    """Call it with the challenge locked, or new. Someone who has declined is asked again."""
    staying = list(Player.objects.filter(pk__in=player_ids, leaving=False).values_list("pk", flat=True))
    challenge.invitations.filter(player__in=staying).update(declined=False)
    Invitation.objects.bulk_create(
        [Invitation(challenge=challenge, player_id=player_id) for player_id in staying], ignore_conflicts=True
    )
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


def received(request: HttpRequest) -> Received:
    """For the request's player. One query, which a view and the navigation share."""
    memo: Any = request
    if not hasattr(memo, "_invitations"):
        invited = Invitation.objects.filter(player=request.user.pk)
        refused = invited.filter(challenge=OuterRef("pk"), declined=True)
        found: Any = (
            Challenge.objects.filter(pk__in=invited.values("challenge"), closes_at__gt=timezone.now() - MISSED_STAY)
            .exclude(Exists(Seat.objects.filter(challenge=OuterRef("pk"), player=request.user.pk)))
            .annotate(filled=Count("taken"), refused=Exists(refused))
            .select_related("deal", "host")
            .defer("deal__line", "deal__deck")
            .order_by("refused", "-created_at")
        )
        memo._invitations = Received([], [], [])
        for each in found[:LISTED]:
            open_to_them = each.takes_players and each.filled < each.seats
            if not each.refused:
                (memo._invitations.waiting if open_to_them else memo._invitations.missed).append(each)
            elif open_to_them:
                memo._invitations.declined.append(each)
    return memo._invitations  # type: ignore[no-any-return]


def unseated(challenge: Challenge) -> list[Invitation]:
    """The invitations that have led to no seat, each with its player."""
    sent = challenge.invitations.filter(player__is_active=True).exclude(player__in=challenge.taken.values("player"))
    return list(sent.select_related("player").order_by("pk")[:LISTED])
