"""A challenge closes at its deadline, or as soon as every seat is taken and has finished."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import F
from django.dispatch import receiver
from django.utils import timezone

from spiderhub.accounts.models import Player
from spiderhub.challenges.models import Challenge, Seat
from spiderhub.core.errors import Refused
from spiderhub.play.models import Game
from spiderhub.play.signals import ranked_games_ended
from spiderhub.realtime.pubsub import pubsub


def hold(challenge: Challenge) -> Challenge:
    """The challenge as it is now, locked to the end of the transaction. Its watchers then look again."""
    pubsub.publish_on_commit(challenge.topic)
    return Challenge.objects.select_for_update(no_key=True).get(pk=challenge.pk)


def set_close(challenge: Challenge, moment: datetime) -> None:
    """A private deal closes with its challenge. A friendly challenge never changes what is sealed."""
    challenge.closes_at = moment
    challenge.save()
    if not challenge.friendly:
        challenge.deal.closes_at = moment
        challenge.deal.save(update_fields=["closes_at"])


def close_if_done(challenge: Challenge) -> None:
    """Call with the challenge held."""
    finished = Game.objects.ended().filter(deal=challenge.deal_id, ranked=True, player__seats__challenge=challenge)
    if challenge.is_open and finished.count() >= challenge.seats:
        set_close(challenge, timezone.now())


@transaction.atomic
def give_up_free_seats(challenge: Challenge, player: Player) -> None:
    if challenge.host_id != player.pk:
        raise Refused("not_host")
    challenge = hold(challenge)
    challenge.seats = challenge.taken.count()
    challenge.save(update_fields=["seats"])
    close_if_done(challenge)


def vacate(seat: Seat) -> None:
    """Remove a seat along with its player, so that the others neither wait for it nor see it offered again."""
    challenge = hold(seat.challenge)
    seat.delete()
    challenge.seats -= 1
    challenge.save(update_fields=["seats"])
    close_if_done(challenge)


@receiver(ranked_games_ended)
def _games_ended(game_ids: Sequence[str], **kwargs: Any) -> None:
    concerned = Challenge.objects.open().filter(taken__player__games__in=game_ids, taken__player__games__deal=F("deal"))
    for challenge in concerned.distinct().order_by("pk"):
        close_if_done(hold(challenge))
