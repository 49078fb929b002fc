"""Decides which reminders go, and when: none at night, none that is old news, and few in a day."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Exists, Max, OuterRef
from django.utils import timezone

from spiderhub.core import locks
from spiderhub.play.models import WITH_A_MOVE, Game
from spiderhub.reminders import events, hours, news, sending, subscriptions
from spiderhub.reminders.models import Delivery, Kind, Preferences, Reminder, Subscription
from spiderhub.tournaments.models import Round

MOST_A_DAY = 3
"""In the player's own day. A round's start does not count."""
STAYS_UP = timedelta(hours=1)
"""After playing a round at night."""
BATCH = 20
KEPT_FOR = timedelta(days=2)
"""After a reminder has expired. By then the day in which it counted is over."""
FORGOTTEN_AT_ONCE = 500


def run_next() -> bool:
    """The job. It never waits for a push service. Says whether more may be due."""
    return any([events.queue_dailies(), release_next(), sending.start_senders()])


def release_next() -> bool:
    """Settle a batch of the reminders that are due, and say whether there were any."""
    due = Reminder.objects.waiting().filter(due_at__lte=timezone.now())
    has_preferences = Exists(Preferences.objects.filter(player=OuterRef("player")))
    # Those that waited for the morning are due at once. Sorting by kind gives challenges the first of the day's three.
    batch = due.filter(has_preferences).order_by("due_at", "kind", "pk").values_list("pk", "player")[:BATCH]
    settled = False
    for pk, player_id in list(batch):
        with transaction.atomic():
            for preferences in locks.claim(Preferences.objects.filter(player=player_id), 1):
                for reminder in locks.claim(due.filter(pk=pk), 1):
                    _settle(reminder, preferences, timezone.now())
                    settled = True
    return settled


def _settle(reminder: Reminder, preferences: Preferences, now: datetime) -> None:
    """Release it, put it off until the morning, or drop it."""
    reminder.due_at, bedtime = None, _bedtime(reminder, preferences, now)
    if bedtime <= now:
        reminder.due_at = hours.next_time(hours.MORNING, now, preferences.zone)
    elif now < reminder.expires_at and _is_wanted(reminder, preferences, now):
        browsers = filter(subscriptions.is_signed_in, Subscription.objects.filter(player=reminder.player_id))
        until = min(reminder.expires_at, bedtime)
        deliveries = [Delivery(reminder=reminder, subscription=each, expires_at=until) for each in browsers]
        reminder.released_at = now if Delivery.objects.bulk_create(deliveries) else None
    reminder.save(update_fields=["due_at", "released_at"])


def _bedtime(reminder: Reminder, preferences: Preferences, now: datetime) -> datetime:
    """From when the player must not be disturbed. One who is playing a tournament is still told of its next round."""
    if not hours.is_night(now, preferences.zone):
        return hours.next_time(hours.NIGHTFALL, now, preferences.zone)
    if reminder.kind != Kind.ROUND:
        return now
    rounds = Round.objects.filter(tournament__rounds__challenge=reminder.challenge_id)
    played = Game.objects.filter(WITH_A_MOVE, player=reminder.player_id, deal__challenges__round__in=rounds)
    ended_at = played.aggregate(last=Max("ended_at"))["last"]
    return ended_at + STAYS_UP if ended_at else now


def _is_wanted(reminder: Reminder, preferences: Preferences, now: datetime) -> bool:
    counted = Reminder.objects.filter(player=reminder.player_id).exclude(kind=Kind.ROUND)
    today = counted.filter(released_at__gte=hours.start_of_day(now, preferences.zone))
    has_room = reminder.kind == Kind.ROUND or today.count() < MOST_A_DAY
    return preferences.wants(reminder.kind) and has_room and news.of(reminder) is not None


def forget_next() -> bool:
    """Remove a batch of what is of no more use, and say whether more may remain."""
    before = timezone.now() - KEPT_FOR
    old = Reminder.objects.filter(expires_at__lt=before), Delivery.objects.filter(expires_at__lt=before)
    removed = 0
    for rows in (*old, subscriptions.ended()):
        if ids := list(rows.values_list("pk", flat=True)[:FORGOTTEN_AT_ONCE]):
            removed += rows.filter(pk__in=ids).delete()[0]
    return removed > 0
