"""Taking seats, and starting the games that go with them."""

from collections.abc import Iterable, Mapping
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from spiderhub.accounts import friends
from spiderhub.accounts.house_bots import house_bot
from spiderhub.accounts.models import Player
from spiderhub.challenges import bots, finishing, results
from spiderhub.challenges.models import Challenge, Invitation, Result, Seat
from spiderhub.core import locks
from spiderhub.core.errors import Refused
from spiderhub.play import starting
from spiderhub.play.models import Game

FRIENDLY_CIRCLE = 10
"""People who share a challenge of at most this many seats become friends."""

COUNTDOWN = timedelta(seconds=4)
HOST_GONE_AFTER = timedelta(seconds=60)

_NEWEST_FIRST = (
    Seat.objects.select_related("challenge__deal")
    .defer("player", "taken_at", "seen_at", "game", "friends_only", "challenge__deal__line", "challenge__deal__deck")
    .order_by("-challenge__created_at")
)


def is_seated(challenge: Challenge, player: Player | None) -> bool:
    return player is not None and challenge.taken.filter(player=player).exists()


def kept_from(challenge: Challenge, player_id: int | None) -> int:
    """How many of a rematch's free seats this player cannot have, as they wait for the last game's players."""
    earlier = Seat.objects.filter(challenge__rematch=challenge, player__house_level=None)
    answered = challenge.invitations.filter(declined=True).values("player")
    expected = earlier.exclude(player__in=challenge.taken.values("player")).exclude(player__in=answered)
    kept_for = set(expected.values_list("player", flat=True))
    return 0 if player_id in kept_for else len(kept_for)


def take(challenge: Challenge, player: Player) -> None:
    """Call it with the player and the challenge locked."""
    others = list(challenge.taken.values_list("player", flat=True))
    if player.pk in others:
        return
    if not challenge.is_open or not challenge.deal.rankable:
        raise Refused("challenge_closed")
    if challenge.starts_at or len(others) + kept_from(challenge, player.pk) >= challenge.seats:
        raise Refused("challenge_full")
    Seat.objects.create(challenge=challenge, player=player)
    if challenge.friendly:
        results.entries_changed.send(None, challenge=challenge, player_ids=[player.pk])
    friends.notify([player.pk])
    if challenge.seats_offered <= FRIENDLY_CIRCLE:
        friends.introduce(player, others)


def assign(challenge: Challenge, player: Player) -> None:
    """Seat a player on the say of the app that manages the challenge. Call it with the challenge locked, or new."""
    Seat.objects.create(challenge=challenge, player=player)
    if not player.house_level:
        friends.notify([player.pk])


def assign_all(challenge: Challenge, player_ids: Iterable[int]) -> None:
    """`assign`, for a crowd whose pages hear of it some other way."""
    Seat.objects.bulk_create(Seat(challenge=challenge, player_id=player_id) for player_id in player_ids)


def bot_in(challenge: Challenge) -> int | None:
    """The level of the house bot that is seated, if one is."""
    seated = challenge.taken.filter(player__house_level__isnull=False)
    return seated.values_list("player__house_level", flat=True).first()


@transaction.atomic
def set_bot(challenge: Challenge, host: Player, level: int | None) -> None:
    """Seat a house bot in a race's lobby in place of any other, or with no level give its seat back."""
    challenge = _locked_race(challenge)
    if challenge.host_id != host.pk:
        raise Refused("not_host")
    if challenge.starts_at:
        raise Refused("under_way")
    challenge.taken.filter(player__house_level__isnull=False).delete()
    if level:
        if challenge.taken.count() + kept_from(challenge, None) >= challenge.seats:
            raise Refused("challenge_full")
        assign(challenge, house_bot(level))


@transaction.atomic
def play(challenge: Challenge, player: Player) -> Game:
    """The player's game in a challenge. Outside a race, this is what takes the seat."""
    locks.player(player)
    challenge = finishing.lock(challenge)
    if not (challenge.policy.run_by_players or is_seated(challenge, player)):
        raise Refused("forbidden")
    if named := player.games.unfinished().filter(pk__in=challenge.taken.values("game")).first():
        return named
    if not challenge.is_open and not (
        is_seated(challenge, player) and starting.ranked_is_unfinished(player.pk, challenge.deal_id)
    ):
        raise Refused("challenge_closed")
    if challenge.race and challenge.starts_at is None:
        raise Refused("not_started")
    take(challenge, player)
    game = starting.start(player, challenge.deal, seated=True)
    # On a friendly deal, the newcomer may have played already.
    if not game.ranked:
        finishing.finish_if_due(challenge)
    return game


@transaction.atomic
def join(challenge: Challenge, player: Player) -> None:
    """Take a seat in a race's lobby."""
    locks.player(player)
    challenge = _locked_race(challenge)
    take(challenge, player)
    mark_present(challenge.pk, player.pk)


@transaction.atomic
def reserve(challenge: Challenge, player: Player) -> None:
    """Take a seat, in a race or not, and start no game."""
    locks.player(player)
    take(challenge := finishing.lock(challenge), player)
    # On a friendly deal, the newcomer may have played already.
    if challenge.friendly:
        finishing.finish_if_due(challenge)


@transaction.atomic
def leave(challenge: Challenge, player: Player) -> None:
    """Give back a seat before playing in it. The others see it as a declined invitation. A second call does nothing."""
    locks.player(player)
    challenge = finishing.lock(challenge)
    if not is_seated(challenge, player):
        if challenge.invitations.filter(player=player, declined=True).exists():
            return
        raise Refused("forbidden")
    if not challenge.is_open:
        raise Refused("challenge_closed")
    if results.games_of(challenge).filter(player=player).exists():
        raise Refused("under_way")
    free(challenge, player)
    Invitation.objects.bulk_create([Invitation(challenge=challenge, player=player)], ignore_conflicts=True)
    challenge.invitations.filter(player=player).update(declined=True)
    friends.notify([player.pk])
    if not challenge.taken.filter(player__house_level=None).exists():
        finishing.set_deadline(challenge, timezone.now())
    finishing.finish_if_due(challenge)


def free(challenge: Challenge, player: Player) -> None:
    """Offer the player's seat again, unless the free seats have been given up. Call it with the challenge locked."""
    if challenge.has_fewer_seats or challenge.starts_at:
        remove(challenge, player)
    else:
        challenge.taken.filter(player=player).delete()


def remove(challenge: Challenge, player: Player) -> None:
    """The seat goes with its player, so that nobody waits for it. Call it with the challenge locked."""
    challenge.taken.filter(player=player).delete()
    challenge.seats -= 1
    challenge.save(update_fields=["seats"])


def mark_present(code: str, player_id: int) -> bool:
    """Say whether the player has a seat to be present in."""
    return bool(Seat.objects.filter(challenge=code, player=player_id).update(seen_at=timezone.now()))


def host_is_gone(challenge: Challenge, seen_at: Mapping[int, datetime]) -> bool:
    """Once the host has left the lobby, anyone in it may give the signal."""
    since = timezone.now() - HOST_GONE_AFTER
    return not any(player_id == challenge.host_id and seen > since for player_id, seen in seen_at.items())


@transaction.atomic
def start_race(challenge: Challenge, player: Player) -> None:
    """Give up the free seats, and start every seated player's game on one signal. A second call changes nothing."""
    challenge = _locked_race(challenge)
    seated = dict(challenge.taken.values_list("player", "seen_at"))
    if player.pk != challenge.host_id and not (player.pk in seated and host_is_gone(challenge, seated)):
        raise Refused("not_host")
    if challenge.starts_at is None:
        give_signal(challenge, COUNTDOWN, finishing.RACE_LASTS)


def give_signal(challenge: Challenge, countdown: timedelta, lasts: timedelta, *, rated: bool = False) -> list[Game]:
    """End a lobby, which the caller has locked: everyone in it has a game whose clock runs from after `countdown`."""
    levels = dict(challenge.taken.values_list("player", "player__house_level"))
    challenge.starts_at, challenge.seats = timezone.now() + countdown, len(levels)
    finishing.set_deadline(challenge, challenge.starts_at + lasts)
    games = starting.start_together(levels, challenge.deal, challenge.starts_at)
    bots.enqueue([game for game in games if levels[game.player_id]], urgent=rated)
    return games


def _locked_race(challenge: Challenge) -> Challenge:
    if not challenge.race:
        raise Refused("not_a_race")
    challenge = finishing.lock(challenge)
    if not challenge.is_open:
        raise Refused("challenge_closed")
    return challenge


def can_close(challenge: Challenge, player_id: int | None) -> bool:
    """Whether the player is the host, with free seats to give up. A race's start gives up its own."""
    hosts = player_id is not None and player_id == challenge.host_id
    return hosts and challenge.takes_players and not challenge.race and challenge.taken.count() < challenge.seats


@transaction.atomic
def give_up_free_seats(challenge: Challenge, player: Player) -> None:
    challenge = finishing.lock(challenge)
    if challenge.host_id != player.pk:
        raise Refused("not_host")
    if challenge.is_open:
        challenge.seats = challenge.taken.count()
        challenge.save(update_fields=["seats"])
    finishing.finish_if_due(challenge)


def challenge_of(game: Game) -> Challenge | None:
    """The newest challenge that this game is entered in."""
    counted = Exists(Result.objects.filter(challenge=OuterRef("challenge"), game=game))
    names_it = (Q(game=game) | Q(game=None)) if game.ranked else Q(game=game)
    entered = counted | Q(names_it, challenge__finished_at=None)
    found = _NEWEST_FIRST.filter(entered, player=game.player_id, challenge__deal=game.deal_id)[:1]
    return next((seat.challenge for seat in found), None)
