"""After a shared start, those who have finished do not wait long for players who have gone.

A player is present while their game has an open socket, and at each move. Nobody's game is ended while a person who is
present still plays, or before any person has finished.
"""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Exists, F, OuterRef, QuerySet
from django.dispatch import receiver
from django.utils import timezone

from spiderhub.challenges.models import Challenge, Seat
from spiderhub.core import locks
from spiderhub.play import ending, presence
from spiderhub.play.models import Game

GONE_AFTER = timedelta(minutes=3)
LAST_CALL = timedelta(minutes=1)
"""A further wait from when the absence is noticed: after an outage everyone seems gone until they reconnect."""


class _Unfinished(NamedTuple):
    """A person's game in play."""

    game_id: str
    arrived: bool
    last_seen: datetime


@receiver(presence.player_present)
def _mark_present(player_id: int, deal_id: str, **kwargs: Any) -> None:
    Seat.objects.filter(player=player_id, challenge__deal=deal_id).update(seen_at=timezone.now())


def stop_waiting(started_by: datetime) -> None:
    """End the games that hold up a challenge whose signal was given by that time. That finishes the challenge."""
    people = Game.objects.filter(deal=OuterRef("deal"), ranked=True, player__house_level=None)
    held_up = Challenge.objects.open().filter(Exists(people.ended()), starts_at__lte=started_by)
    if not (challenges := list(held_up)):
        return
    unfinished = _unfinished_in(held_up)
    for challenge in challenges:
        games = unfinished[challenge.pk]
        if not games or not _have_gone(games):
            _set_last_call(challenge, None)
        elif _wait_is_over(challenge, games):
            _end(challenge, games)
        elif not challenge.last_call_ends_at:
            _set_last_call(challenge, timezone.now() + LAST_CALL)


def someone_is_playing(challenge: Challenge) -> bool:
    """Whether a person whose game is in play has been at their table in the last few minutes."""
    return not _have_gone(_unfinished_in(Challenge.objects.filter(pk=challenge.pk))[challenge.pk])


def _unfinished_in(challenges: QuerySet[Challenge]) -> defaultdict[str, list[_Unfinished]]:
    """By challenge, in one query."""
    games = Game.objects.unfinished().filter(
        ranked=True,
        player__house_level=None,
        deal__challenges__in=challenges,
        deal__challenges__taken__player=F("player"),
    )
    fields = ("deal__challenges", "deal__challenges__taken__seen_at", "pk", "shown", "seq", "started_at", "elapsed_ms")
    found = defaultdict(list)
    for code, seen_at, game_id, shown, seq, started_at, elapsed_ms in games.values_list(*fields):
        moved_at = started_at + timedelta(milliseconds=elapsed_ms)
        found[code].append(_Unfinished(game_id, shown or seq > 0, max(seen_at, moved_at)))
    return found


def _have_gone(games: Iterable[_Unfinished]) -> bool:
    since = timezone.now() - GONE_AFTER
    return not any(game.arrived and game.last_seen > since for game in games)


def _wait_is_over(challenge: Challenge, games: Iterable[_Unfinished]) -> bool:
    """Those who never came for their cards get no last call."""
    if not any(game.arrived for game in games):
        return True
    return challenge.last_call_ends_at is not None and challenge.last_call_ends_at <= timezone.now()


def _set_last_call(challenge: Challenge, ends_at: datetime | None) -> None:
    if challenge.last_call_ends_at != ends_at:
        Challenge.objects.filter(pk=challenge.pk).update(last_call_ends_at=ends_at)


@transaction.atomic
def _end(challenge: Challenge, games: list[_Unfinished]) -> None:
    held = Game.objects.filter(pk__in=locks.games(game.game_id for game in games), ended_at=None)
    # Someone may have moved or come back since they were read. With the games locked, no move can be stored.
    if set(_unfinished_in(Challenge.objects.filter(pk=challenge.pk))[challenge.pk]) == set(games):
        held.update(expires_at=timezone.now())
        ending.expire(held)
