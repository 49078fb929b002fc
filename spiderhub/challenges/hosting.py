"""Making challenges, calling them off, and listing a player's."""

from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import Count, Exists, F, OuterRef, Q, Subquery
from django.utils import timezone

from spiderhub.accounts import friends
from spiderhub.accounts.models import Player
from spiderhub.challenges import finishing, invitations, results, seats
from spiderhub.challenges.models import Challenge, Invitation, Kind, Result, Seat
from spiderhub.core import locks
from spiderhub.core.errors import Refused
from spiderhub.deals.models import Deal
from spiderhub.play.models import Game
from spiderhub.realtime.pages import Live

MAX_SEATS = 200
MAX_RACE_SEATS = 20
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
    strict: bool = False,
    friend: Player | None = None,
) -> Challenge:
    """A challenge with its host seated. Unless it is friendly, `deal` must be a private one fresh from stock."""
    locks.player(host, *([friend.pk] if friend else []))
    deadline = timezone.now() + timedelta(hours=hours)
    if not friendly:
        _take_deal(deal, deadline, strict)
    elif deal.needs_a_seat:
        raise Refused("sealed")
    elif strict:
        raise Refused("strict_needs_fresh_cards")
    elif not deal.rankable:
        raise Refused("challenge_closed")
    challenge = Challenge.objects.create(
        deal=deal,
        host=host,
        friendly=friendly,
        race=race,
        seats=seats,
        seats_offered=seats,
        hours=hours,
        closes_at=min(deadline, deal.deadline or deadline),
    )
    Seat.objects.create(challenge=challenge, player=host)
    friends.notify([host.pk])
    if friend:
        invitations.send(challenge, [friend.pk])
    finishing.finish_if_due(challenge)
    return challenge


def create_lobby(kind: Kind, deal: Deal, *, seats: int, closes_at: datetime, strict: bool) -> Challenge:
    """An empty lobby on a private deal fresh from stock. Its app goes on with `seats.assign` and `give_signal`."""
    _take_deal(deal, closes_at, strict)
    return Challenge.objects.create(
        kind=kind, deal=deal, friendly=False, race=True, seats=seats, seats_offered=seats, closes_at=closes_at
    )


def _take_deal(deal: Deal, closes_at: datetime, strict: bool) -> None:
    deal.closes_at, deal.strict = closes_at, strict
    deal.save(update_fields=["closes_at", "strict"])


@transaction.atomic
def call_off(challenge: Challenge, player: Player) -> None:
    """The host ends a lobby, or a challenge in which nobody has begun."""
    challenge = finishing.lock(challenge)
    if challenge.host_id != player.pk:
        raise Refused("not_host")
    if challenge.is_open:
        if results.games_of(challenge).exists():
            raise Refused("under_way")
        finishing.set_deadline(challenge, timezone.now())
    finishing.finish_if_due(challenge)


def require_seated(challenge: Challenge, player: Player) -> None:
    if not seats.is_seated(challenge, player):
        raise Refused("forbidden")


def inbox(player: Player) -> list[Challenge]:
    """Open challenges that wait for this player, newest first, each marked `seated` or not. One query."""
    seats = Seat.objects.filter(player=player)
    invited = Invitation.objects.filter(player=player, declined=False)
    waiting = (
        Challenge.objects.open()
        .among_friends()
        .filter(pk__in=seats.values("challenge").union(invited.values("challenge")))
        .exclude(_finished_by(player))
        .annotate(seated=Exists(seats.filter(challenge=OuterRef("pk"))), filled=Count("taken"), declined=_declined())
        .filter(Q(seated=True) | Q(filled__lt=F("seats")))
        .select_related("deal", "host")
        .order_by("-created_at")
    )
    newest: Any = waiting[:INBOX_SIZE]
    return [challenge for challenge in newest if challenge.seated or challenge.takes_players]


def played(player: Player, most: int) -> list[Challenge]:
    """Challenges in which this player's game has ended, newest first, each with `filled` and `place`. One query."""
    seated = Challenge.objects.among_friends().filter(_finished_by(player), pk__in=player.seats.values("challenge"))
    placed = Result.objects.filter(challenge=OuterRef("pk"), player=player, place__isnull=False).order_by("place")
    seated = seated.annotate(filled=Count("taken"), declined=_declined(), place=Subquery(placed.values("place")[:1]))
    return list(seated.select_related("deal", "host").order_by("-created_at")[:most])


def changes_to(challenges: list[Challenge]) -> Live:
    """For a page that lists them."""
    return Live(
        [each.topic for each in challenges],
        {moment for each in challenges for moment in (each.entry_closes_at, each.closes_at)},
    )


def _declined() -> Exists:
    """Whether someone who was invited has said no, and has not thought better of it."""
    seated = Seat.objects.filter(challenge=OuterRef("challenge"), player=OuterRef("player"))
    return Exists(Invitation.objects.filter(~Exists(seated), challenge=OuterRef("pk"), declined=True))


def _finished_by(player: Player) -> Exists:
    """Whether the player has a seat, and its entry has ended."""
    seat = Seat.objects.filter(challenge=OuterRef(OuterRef("pk")))
    return Exists(Game.objects.ended().filter(results.is_entry_of(seat), player=player, deal=OuterRef("deal")))
