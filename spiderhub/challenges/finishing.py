"""A challenge finishes once: at its deadline, or when no game can change its results. Only a strike alters them."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import Exists, F, OuterRef, QuerySet
from django.dispatch import Signal, receiver
from django.utils import timezone

import game as rules
from spiderhub.challenges import results
from spiderhub.challenges.models import Challenge, Kind, Result, challenge_topic, deadline_topic
from spiderhub.core import locks
from spiderhub.core.prepared import prepared
from spiderhub.core.sweeps import Sweep
from spiderhub.play import ending, logs, peeks
from spiderhub.play.models import Game
from spiderhub.realtime.pubsub import pubsub

BATCH = 20
RACE_LASTS = timedelta(hours=1)
ABSENT_AFTER = timedelta(minutes=2)
"""A racer who has made no move this long after the signal is not waited for."""

finished = Signal()
"""Sent by a `Kind` with the `challenge` and its final `rows`, inside the transaction that has it locked."""


def lock_all(codes: Iterable[str]) -> list[Challenge]:
    """The challenges as they are now, locked. Their watchers look again after the commit."""
    for code in (held := locks.challenges(codes)):
        pubsub.publish_on_commit(challenge_topic(code))
    return list(Challenge.objects.filter(pk__in=held).select_related("deal").order_by("friendly", "closes_at"))


def lock(challenge: Challenge) -> Challenge:
    return lock_all([challenge.pk])[0]


def set_deadline(challenge: Challenge, moment: datetime) -> None:
    """A private deal closes with its challenge. A friendly challenge never changes what is sealed."""
    challenge.closes_at = moment
    challenge.save()
    if not challenge.friendly:
        challenge.deal.closes_at, challenge.deal.closed_at = moment, challenge.finished_at and moment
        challenge.deal.save(update_fields=["closes_at", "closed_at"])
        pubsub.publish_on_commit(deadline_topic(challenge.deal_id))


def is_decided(challenge: Challenge, ended: int, playing: int) -> bool:
    """Whether no game is in play, and none can begin. `ended` and `playing` count the seated players' games."""
    return not playing and (ended >= challenge.seats or not challenge.deal.rankable)


def finish_if_due(challenge: Challenge) -> None:
    """Store the results, unless they are stored or can still change. Call it with the challenge locked."""
    if challenge.finished_at:
        return
    now, games = timezone.now(), results.games_of(challenge)
    if now < challenge.closes_at and (games.unfinished().exists() or not is_decided(challenge, games.count(), 0)):
        return
    results.store(challenge, rows := results.final(challenge, challenge.closes_at))
    challenge.finished_at = now
    set_deadline(challenge, min(challenge.closes_at, now))
    finished.send(Kind(challenge.kind), challenge=challenge, rows=rows)


def catch_up(challenge: Challenge) -> Challenge:
    """The challenge as it is now, finished if that is due. For a reader, who cannot wait for the sweep."""
    # An action that was made in time may be on its way to the database. Ending the game settles whether it counts.
    ending.expire(results.games_of(challenge).overdue())
    with transaction.atomic():
        finish_if_due(challenge := lock(challenge))
    return challenge


@prepared
def _any_closing_by(time: datetime) -> QuerySet[Challenge, str]:
    return Challenge.objects.unfinished().filter(closes_at__lte=time).values_list("deal", flat=True)[:1]


def _stop_waiting_for_the_absent() -> None:
    """End the games of racers who never moved, once everyone else has finished. That finishes their race."""
    now, games = timezone.now(), Game.objects.filter(deal=OuterRef("deal"), ranked=True, player__house_level=None)
    races = Challenge.objects.open().exclude(kind=Kind.MATCH)
    running = races.filter(closes_at__lte=now + RACE_LASTS, starts_at__lte=now - ABSENT_AFTER)
    held_up = running.filter(Exists(games.ended()), ~Exists(games.unfinished().filter(seq__gt=0)))
    for race in held_up[:BATCH]:
        with transaction.atomic():
            in_play = results.games_of(race).unfinished().filter(player__house_level=None)
            held = Game.objects.filter(pk__in=locks.games(in_play.values_list("pk", flat=True)), ended_at=None)
            if not held.filter(seq__gt=0).exists():
                held.update(expires_at=now)
                ending.expire(held)


def finish_next() -> bool:
    """Finish a batch of the challenges whose deadlines have passed, and say whether more may be waiting."""
    # Every race under way closes within this time, so neither step below would find anything.
    if not _any_closing_by(timezone.now() + RACE_LASTS):
        return False
    _stop_waiting_for_the_absent()
    overdue = list(Challenge.objects.overdue().order_by("-closes_at")[:BATCH])
    for challenge in overdue:
        catch_up(challenge)
    return len(overdue) == BATCH


@receiver(ending.games_ended)
def _games_ended(game_ids: Sequence[str], **kwargs: Any) -> None:
    entered = {"taken__player__games__in": game_ids, "taken__player__games__deal": F("deal")}
    concerned = Challenge.objects.unfinished().filter(**entered, taken__player__games__ranked=True).distinct()
    # One game can be entered in any number of friendly challenges. The rest finish alike when read, or by the sweep.
    if codes := list(concerned.order_by("friendly").values_list("pk", flat=True)[: len(game_ids) + BATCH]):
        for challenge in lock_all(codes):
            finish_if_due(challenge)


@receiver(peeks.counted)
def _peeks_counted(game_ids: Sequence[str], **kwargs: Any) -> None:
    for result in Result.objects.filter(game__in=game_ids, peeks=None).select_related("game__deal"):
        if not (game := result.game):
            continue
        counted = game.peeks
        if result.seq != game.seq:
            with suppress(logs.Damaged, rules.Illegal):
                counted = results.counts_after(game, result.seq).peeks
        Result.objects.filter(pk=result.pk).update(peeks=counted)


def strike(game_ids: Sequence[str], struck: bool) -> None:
    """Take these games' results out, or put them back, and place the others afresh. The caller has locked the games."""
    finished = Result.objects.filter(game__in=game_ids)
    entered = Challenge.objects.unfinished().filter(
        taken__player__games__in=game_ids, taken__player__games__deal=F("deal")
    )
    # In this order, so that one which finishes meanwhile is in one list or the other.
    held = lock_all([*entered.values_list("pk", flat=True), *finished.values_list("challenge", flat=True)])
    finished.update(struck=struck)
    for challenge in held:
        before = results.stored(challenge)
        for position, (old, new) in enumerate(zip(before, results.placed(before, challenge), strict=True)):
            if new.place != old.place:
                challenge.results.filter(position=position).update(place=new.place)


sweep = Sweep("challenges", finish_next, seconds=2, rest=0.02)
