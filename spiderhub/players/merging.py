"""Merging a guest into another player."""

from django.db import transaction

from spiderhub.accounts import friends
from spiderhub.accounts.models import Player
from spiderhub.accounts.sessions import player_topic
from spiderhub.challenges import finishing
from spiderhub.challenges.models import Challenge
from spiderhub.leaderboards import updates
from spiderhub.play import starting
from spiderhub.realtime.pubsub import pubsub


@transaction.atomic
def absorb_guest(account: Player, guest: Player) -> None:
    """Move a guest's games, seats and friends to an account, and delete the guest."""
    updates.withdraw(guest)
    starting.hold(account)
    if not Player.objects.select_for_update().filter(pk=guest.pk, is_guest=True).values_list("pk"):
        # Another request has registered or absorbed this guest meanwhile.
        transaction.set_rollback(True)
        return

    # Where both have a ranked game on one deal, the account's stays ranked. Practice never expires.
    doubled = guest.games.filter(ranked=True, deal__in=account.games.filter(ranked=True).values("deal"))
    doubled.unfinished().update(expires_at=None)
    doubled.update(ranked=False)
    updates.repost(guest.games.all())
    guest.games.update(player=account)

    for seat in guest.seats.select_related("challenge").order_by("challenge"):
        challenge = finishing.hold(seat.challenge)
        if challenge.taken.filter(player=account).exists():
            finishing.vacate(seat)
        else:
            challenge.taken.filter(pk=seat.pk).update(player=account)
    for seat in account.seats.filter(challenge__in=Challenge.objects.open()).order_by("challenge"):
        finishing.close_if_done(finishing.hold(seat.challenge))
    Challenge.objects.filter(host=guest).update(host=account)
    guest.invitations.exclude(challenge__in=account.invitations.values("challenge")).update(player=account)

    known = list(guest.friends.values_list("pk", flat=True))
    guest.delete()
    friends.introduce(account, known)
    pubsub.publish_on_commit(player_topic(account.pk))
