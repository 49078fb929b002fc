"""The same players again, on the same terms and fresh cards."""

from django.db import transaction
from django.db.models import Q

from spiderhub.accounts.house_bots import house_bot
from spiderhub.accounts.models import Player
from spiderhub.challenges import finishing, hosting, invitations, results, seats
from spiderhub.challenges.models import Challenge, Invitation
from spiderhub.core import locks
from spiderhub.core.errors import Refused
from spiderhub.deals.models import Deal


def of(challenge: Challenge) -> Challenge | None:
    """Its rematch. One that closed with no game, as when it was called off, is none."""
    again = challenge.rematch
    return again if again and (again.is_open or results.games_of(again).exists()) else None


@transaction.atomic
def join(challenge: Challenge, player: Player) -> Challenge | None:
    """Seat the player in the rematch. Gives None if there is none, or it has gone ahead without them."""
    locks.player(player)
    if not (again := of(Challenge.objects.get(pk=challenge.pk))):
        return None
    try:
        seats.take(again := finishing.lock(again), player)
    except Refused:
        return None
    return again


@transaction.atomic
def make(challenge: Challenge, player: Player, deal: Deal, strict: bool | None = None) -> Challenge | None:
    """`deal` is a private one fresh from stock. Gives None if another has made a rematch since `challenge` was read."""
    locks.player(player)
    known, challenge = challenge.rematch_id, finishing.lock(challenge)
    if challenge.rematch_id != known:
        Deal.objects.filter(pk=deal.pk).update(stocked=True)
        return None
    # Strangers share a large link. Someone who has said no to one rematch is asked to another only by a friend.
    declined = Invitation.objects.filter(challenge=known, declined=True).values("player")
    challenge.taken.filter(player__in=declined).update(friends_only=True)
    challenge.rematch = again = hosting.create(
        player,
        deal,
        friendly=False,
        seats=challenge.seats_offered,
        hours=challenge.hours,
        race=challenge.race,
        strict=challenge.strict if strict is None else strict,
    )
    challenge.save(update_fields=["rematch"])
    if level := seats.bot_in(challenge):
        seats.assign(again, house_bot(level))
    welcome = Q(player__in=player.friends.values("pk"))
    # A small challenge made friends of its players, so any who are not have since been removed.
    if challenge.seats_offered > seats.FRIENDLY_CIRCLE:
        welcome |= Q(friends_only=False)
    others = challenge.taken.filter(welcome, player__house_level=None).exclude(player=player)
    invitations.send(again, others.values_list("player", flat=True), by=player)
    return again
