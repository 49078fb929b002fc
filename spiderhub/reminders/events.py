"""Queues a reminder in the transaction of the event that it tells of. `news` decides later whether it still holds."""

from collections.abc import Collection, Iterable, Sequence
from datetime import timedelta
from itertools import permutations
from typing import Any

from django.db import transaction
from django.dispatch import receiver
from django.utils import timezone

from spiderhub.challenges import invitations
from spiderhub.challenges.models import Challenge
from spiderhub.core import locks
from spiderhub.core.head_to_head import Result
from spiderhub.reminders import subscriptions
from spiderhub.reminders.models import Kind, Preferences, Reminder, Subscription
from spiderhub.rivals import storage
from spiderhub.rivals.counting import Pair, Values
from spiderhub.tournaments import rounds

GRACE = timedelta(seconds=3)
"""Time for a page that is open to show the news first."""
LATELY = timedelta(hours=1)
"""A new friendship or a merge brings old meetings, which are not news."""
LASTS = timedelta(days=1)
DAILY_LASTS = timedelta(hours=1)
BATCH = 50


def _queue(reminders: Sequence[Reminder]) -> None:
    """Only for players who have a subscription, and only once for each subject."""
    theirs = Subscription.objects.filter(player__in={each.player_id for each in reminders})
    subscribed = set(theirs.values_list("player", flat=True))
    wanted = [each for each in reminders if each.player_id in subscribed]
    for each in wanted:
        each.due_at = (each.due_at or each.made_at) + GRACE
    Reminder.objects.bulk_create(wanted, ignore_conflicts=True)


def _queue_about(challenge: Challenge, player_ids: Iterable[int], **fields: Any) -> None:
    fields |= {"subject": challenge.pk, "challenge": challenge, "expires_at": challenge.closes_at}
    _queue([Reminder(player_id=player_id, **fields) for player_id in player_ids])


@receiver(invitations.invited)
def _invited(challenge: Challenge, player_ids: Sequence[int], by: int, **kwargs: Any) -> None:
    _queue_about(challenge, player_ids, kind=Kind.CHALLENGE, friend_id=by)


@receiver(rounds.round_started)
def _round_started(challenge: Challenge, player_ids: Sequence[int], **kwargs: Any) -> None:
    """It is due after the countdown, by when we know who is not at their table."""
    _queue_about(challenge, player_ids, kind=Kind.ROUND, due_at=challenge.starts_at)


@receiver(storage.met)
def _met(pairs: Collection[Pair], meetings: Collection[Values], **kwargs: Any) -> None:
    players = {pair.pk: (pair.first_id, pair.second_id) for pair in pairs}
    since = timezone.now() - LATELY
    _queue(
        [
            Reminder(
                player_id=player_id,
                kind=Kind.RESULT,
                # The games keep their ids when either player is merged.
                subject=" ".join(sorted((meeting.first_game, meeting.second_game))),
                friend_id=friend_id,
                challenge_id=meeting.challenge_id,
                deal_id=meeting.deal_id,
                expires_at=meeting.at + LASTS,
            )
            for meeting in meetings
            if meeting.at > since and meeting.result != Result.DRAWN
            for player_id, friend_id in permutations(players[meeting.rivalry_id])
        ]
    )


def queue_dailies() -> bool:
    """For a batch of the players whose hour has come. Says whether more may be due."""
    if not (due := Preferences.objects.filter(next_daily_at__lte=timezone.now())).exists():
        return False
    with transaction.atomic():
        held = locks.claim(due, BATCH)
        _queue(
            [
                Reminder(
                    player_id=each.player_id,
                    kind=Kind.DAILY,
                    subject=at.astimezone(each.zone).date().isoformat(),
                    expires_at=at + DAILY_LASTS,
                )
                for each in held
                if (at := each.next_daily_at)
            ]
        )
        for each in held:
            subscriptions.plan_daily(each)
    return len(held) == BATCH
