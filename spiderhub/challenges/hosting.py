"""Making challenges, and asking people to them."""

from collections.abc import Iterable
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import Count, Exists, F, OuterRef, Q
from django.utils import timezone

from spiderhub.accounts.models import Player
from spiderhub.challenges import finishing, seats
from spiderhub.challenges.models import Challenge, Invitation, Seat
from spiderhub.core import locks
from spiderhub.core.errors import Refused
from spiderhub.deals.models import Deal
from spiderhub.play.models import Game

MAX_SEATS = 200
MAX_RACE_SEATS = 20
DEFAULT_HOURS = 72
MAX_HOURS = 168
INBOX_SIZE = 30


@transaction.atomic
def create(
    host: Player,
    deal: Deal,
    *,
    friendly: bool,
    seats: int,
    hours: float,
    race: bool = False,
    friend: Player | None = None,
) -> Challenge:
    """A challenge with its host seated. Unless it is friendly, `deal` must be a private one fresh from stock."""
    locks.player(host, *([friend.pk] if friend else []))
    deadline = timezone.now() + timedelta(hours=hours)
    if not friendly:
        deal.closes_at = deadline
        deal.save(update_fields=["closes_at"])
    elif deal.needs_a_seat:
        raise Refused("sealed")
    elif not deal.rankable:
        raise Refused("challenge_closed")
    challenge = Challenge.objects.create(
        deal=deal,
        host=host,
        friendly=friendly,
        race=race,
        seats=seats,
        seats_offered=seats,
        closes_at=min(deadline, deal.deadline or deadline),
    )
    Seat.objects.create(challenge=challenge, player=host)
    if friend:
        _invite(challenge, [friend.pk])
    finishing.finish_if_due(challenge)
    return challenge


@transaction.atomic
def invite(challenge: Challenge, player: Player, friend: Player) -> None:
    locks.player(player, friend.pk)
    _invite(challenge, [friend.pk])


def _invite(challenge: Challenge, player_ids: Iterable[int]) -> None:
    staying = Player.objects.filter(pk__in=player_ids, leaving=False).values_list("pk", flat=True)
    invitations = [Invitation(challenge=challenge, player_id=player_id) for player_id in staying]
    Invitation.objects.bulk_create(invitations, ignore_conflicts=True)


@transaction.atomic
def rematch(challenge: Challenge, player: Player, deal: Deal) -> Challenge:
    """The same terms on `deal`, a private one fresh from stock. Everyone who asks gets the same rematch."""
    locks.player(player)
    challenge = finishing.lock(challenge)
    if challenge.rematch:
        Deal.objects.filter(pk=deal.pk).update(stocked=True)
        return challenge.rematch
    challenge.rematch = again = create(
        player, deal, friendly=False, seats=challenge.seats_offered, hours=DEFAULT_HOURS, race=challenge.race
    )
    challenge.save(update_fields=["rematch"])
    _invite(again, challenge.taken.exclude(player=player).values_list("player", flat=True))
    return again


def require_seated(challenge: Challenge, player: Player) -> None:
    if not seats.is_seated(challenge, player):
        raise Refused("forbidden")


def inbox(player: Player) -> list[Challenge]:
    """Open challenges that wait for this player, newest first, each marked `seated` or not. One query."""
    seats = Seat.objects.filter(player=player)
    invitations = Invitation.objects.filter(player=player)
    waiting = (
        Challenge.objects.open()
        .filter(pk__in=seats.values("challenge").union(invitations.values("challenge")))
        .exclude(_finished_by(player))
        .annotate(seated=Exists(seats.filter(challenge=OuterRef("pk"))), filled=Count("taken"))
        .filter(Q(seated=True) | Q(filled__lt=F("seats")))
        .select_related("deal", "host")
        .order_by("-created_at")
    )
    newest: Any = waiting[:INBOX_SIZE]
    return [challenge for challenge in newest if challenge.seated or challenge.takes_players]


def played(player: Player, most: int) -> list[Challenge]:
    """Challenges in which this player's game has ended, newest first, each with its `filled` seats. One query."""
    seated = Challenge.objects.filter(_finished_by(player), pk__in=player.seats.values("challenge"))
    return list(seated.annotate(filled=Count("taken")).select_related("deal", "host").order_by("-created_at")[:most])


def _finished_by(player: Player) -> Exists:
    return Exists(Game.objects.ended().filter(player=player, deal=OuterRef("deal"), ranked=True))
