"""A challenge finishes once: at its deadline, or when no game can change its results. Only a strike alters them.

Until then it is open, which includes a race's lobby. Only `finish_if_due` finishes it. That is called when a game ends,
by a job, by a request that reads the challenge, and when a player is merged or deleted. If it runs late, it takes each
game from its log as it stood at the deadline.
"""

import logging
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.dispatch import receiver
from django.utils import timezone

from spiderhub.challenges import absence, results
from spiderhub.challenges.models import Challenge, Result, challenge_topic, deadline_topic
from spiderhub.core import locks
from spiderhub.play import ending
from spiderhub.realtime.pubsub import pubsub

logger = logging.getLogger(__name__)

BATCH = 20
RACE_LASTS = timedelta(hours=1)
ABSENT_AFTER = timedelta(minutes=2)
"""A player who has not come for their cards this long after the signal is not waited for."""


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
    """Store the results, unless they are stored or can still change. Call it with the challenge locked.

    A failure is left for the job to try again, so that the caller's move, expiry or merge is stored all the same.
    """
    if challenge.finished_at:
        return
    now, games = timezone.now(), results.games_of(challenge)
    if now < challenge.closes_at and (games.unfinished().exists() or not is_decided(challenge, games.count(), 0)):
        if challenge.failures:
            _count_failures(challenge, 0)
        return
    try:
        with transaction.atomic():
            _finish(challenge, now)
    except Exception as error:
        if locks.was_held(error):
            raise
        challenge.refresh_from_db()
        _count_failures(challenge, challenge.failures + 1)
        # The job tries every few seconds, so only the 1st, 2nd, 4th, 8th… failure is logged.
        if challenge.failures.bit_count() == 1:
            logger.error(
                "A challenge could not be finished", exc_info=error, extra={"facts": {"deal": challenge.deal_id}}
            )


def _count_failures(challenge: Challenge, failures: int) -> None:
    challenge.failures = failures
    challenge.save(update_fields=["failures"])


def _finish(challenge: Challenge, now: datetime) -> None:
    results.store(challenge, rows := results.final(challenge, challenge.closes_at))
    challenge.finished_at, challenge.failures = now, 0
    set_deadline(challenge, min(challenge.closes_at, now))
    pubsub.publish_on_commit(challenge.topic)
    challenge.policy.finish(challenge, rows)


def catch_up(challenge: Challenge) -> Challenge:
    """The challenge as it is now, finished if that is due. For a reader, who cannot wait for the job."""
    # An action that was made in time may be on its way to the database. Ending the game settles whether it counts.
    ending.expire(results.games_of(challenge).overdue())
    with transaction.atomic():
        locks.challenges([challenge.pk])
        finish_if_due(challenge := Challenge.objects.select_related("deal").get(pk=challenge.pk))
    return challenge


def finish_next() -> bool:
    """Finish a batch of the challenges whose deadlines have passed, and say whether more may be waiting."""
    absence.stop_waiting(started_by=timezone.now() - ABSENT_AFTER)
    failed = list(Challenge.objects.filter(failures__gt=0).order_by("failures")[:BATCH])
    overdue = list(Challenge.objects.overdue().filter(failures=0).order_by("-closes_at")[:BATCH])
    for challenge in overdue + failed:
        catch_up(challenge)
    return len(overdue) == BATCH


@receiver(ending.games_ended)
def _games_ended(game_ids: Sequence[str], **kwargs: Any) -> None:
    concerned = results.seats_entering(game_ids).order_by("challenge__friendly").distinct()
    # One game can be entered in any number of friendly challenges. The rest finish alike when read, or by the job.
    if codes := list(concerned.values_list("challenge", flat=True)[: len(game_ids) + BATCH]):
        for challenge in lock_all(codes):
            finish_if_due(challenge)


def strike(game_ids: Sequence[str], struck: bool) -> None:
    """Take these games' results out, or put them back, and place the others afresh. The caller has locked the games."""
    finished = Result.objects.filter(game__in=game_ids)
    entered = results.seats_entering(game_ids)
    # In this order, so that one which finishes meanwhile is in one list or the other.
    held = lock_all([*entered.values_list("challenge", flat=True), *finished.values_list("challenge", flat=True)])
    finished.update(struck=struck)
    for challenge in held:
        before = results.stored(challenge)
        for position, (old, new) in enumerate(zip(before, results.placed(before, challenge), strict=True)):
            if new.place != old.place:
                challenge.results.filter(position=position).update(place=new.place)
