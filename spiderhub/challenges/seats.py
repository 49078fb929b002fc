"""Taking seats, and starting the games that go with them."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from spiderhub.accounts import friends
from spiderhub.accounts.models import Player
from spiderhub.challenges import finishing
from spiderhub.challenges.models import Challenge, Seat
from spiderhub.core.errors import Refused
from spiderhub.play import starting
from spiderhub.play.models import Game

FRIENDLY_CIRCLE = 10
"""People who share a challenge of at most this many seats become friends."""

COUNTDOWN = timedelta(seconds=4)
RACE_LASTS = timedelta(hours=1)
HOST_GONE_AFTER = timedelta(seconds=60)


def is_seated(challenge: Challenge, player: Player | None) -> bool:
    return player is not None and challenge.taken.filter(player=player).exists()


def _take_seat(challenge: Challenge, player: Player) -> None:
    others = list(challenge.taken.values_list("player", flat=True))
    if player.pk in others:
        return
    if not challenge.is_open or not challenge.deal.rankable:
        raise Refused("challenge_closed")
    if len(others) >= challenge.seats:
        raise Refused("challenge_full")
    Seat.objects.create(challenge=challenge, player=player)
    if challenge.seats_offered <= FRIENDLY_CIRCLE:
        friends.introduce(player, others)
    # On a friendly deal, the newcomer may have played already.
    finishing.close_if_done(challenge)


@transaction.atomic
def play(challenge: Challenge, player: Player) -> Game:
    """The player's game in a challenge. Outside a race, this is what takes the seat."""
    starting.hold(player)
    challenge = finishing.hold(challenge)
    if not challenge.is_open and not (
        is_seated(challenge, player) and starting.ranked_is_unfinished(player.pk, challenge.deal_id)
    ):
        raise Refused("challenge_closed")
    if challenge.race and challenge.starts_at is None:
        raise Refused("not_started")
    _take_seat(challenge, player)
    return starting.start(player, challenge.deal, seated=True)


@transaction.atomic
def join(challenge: Challenge, player: Player) -> None:
    """Take a seat in a race's lobby."""
    challenge = _held_race(challenge)
    _take_seat(challenge, player)
    mark_present(challenge.pk, player.pk)


def mark_present(code: str, player_id: int) -> bool:
    """Say whether the player has a seat to be present in."""
    return bool(Seat.objects.filter(challenge=code, player=player_id).update(seen_at=timezone.now()))


def host_is_gone(challenge: Challenge, seats: list[Seat]) -> bool:
    """Once the host has left the lobby, anyone in it may give the signal."""
    since = timezone.now() - HOST_GONE_AFTER
    return not any(seat.player_id == challenge.host_id and seat.seen_at > since for seat in seats)


@transaction.atomic
def start_race(challenge: Challenge, player: Player) -> None:
    """Give up the free seats, and start every seated player's game on one signal. A second call changes nothing."""
    challenge = _held_race(challenge)
    seats = list(challenge.taken.all())
    seated = [seat.player_id for seat in seats]
    if player.pk != challenge.host_id and not (player.pk in seated and host_is_gone(challenge, seats)):
        raise Refused("not_host")
    if challenge.starts_at is None:
        challenge.starts_at, challenge.seats = timezone.now() + COUNTDOWN, len(seats)
        finishing.set_close(challenge, challenge.starts_at + RACE_LASTS)
        starting.start_together(seated, challenge.deal, challenge.starts_at)


def _held_race(challenge: Challenge) -> Challenge:
    if not challenge.race:
        raise Refused("not_a_race")
    challenge = finishing.hold(challenge)
    if not challenge.is_open:
        raise Refused("challenge_closed")
    return challenge


def challenge_of(game: Game) -> Challenge | None:
    """The newest challenge in which this game is its player's entry."""
    if not game.ranked:
        return None
    return Challenge.objects.filter(deal=game.deal_id, taken__player=game.player_id).order_by("created_at").last()
