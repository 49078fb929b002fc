"""Making challenges, calling them off, and listing a player's."""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from spiderhub.accounts import friends
from spiderhub.accounts.models import Player
from spiderhub.challenges import finishing, invitations, results, seats
from spiderhub.challenges.models import Challenge, Kind, Seat
from spiderhub.core import locks
from spiderhub.core.errors import Refused
from spiderhub.deals.models import Deal

MAX_SEATS = 200
MAX_RACE_SEATS = 20
MAX_HOURS = 168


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
        invitations.send(challenge, [friend.pk], by=host)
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
