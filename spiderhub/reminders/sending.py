"""Hands deliveries to the push services. Each service has threads of its own, so one that hangs delays no other."""

import logging
import threading
from collections import defaultdict
from datetime import timedelta

import msgspec
from django.db import connection
from django.db.models import F, QuerySet
from django.utils import timezone, translation

from spiderhub.core import leases, metrics
from spiderhub.reminders import hours, keys, news, subscriptions, web_push
from spiderhub.reminders.models import Delivery, Kind, Preferences, Subscription
from spiderhub.reminders.push_services import service_of

logger = logging.getLogger(__name__)

THREADS_FOR_EACH = 4
LEASE = timedelta(minutes=1)
PAUSES = (timedelta(seconds=15), timedelta(minutes=2), timedelta(minutes=15), timedelta(hours=1))
"""Before each try after the first."""

_free_threads = defaultdict[str, threading.Semaphore](lambda: threading.Semaphore(THREADS_FOR_EACH))


def _due() -> QuerySet[Delivery]:
    return Delivery.objects.filter(due_at__lte=timezone.now())


def start_senders() -> bool:
    """Start one more thread for each service that has work and room for it, and say whether any had."""
    waiting = set(_due().filter(leases.free(LEASE)).values_list("subscription__service", flat=True).distinct())
    started = [service for service in waiting if _free_threads[service].acquire(blocking=False)]
    for service in started:
        # A stop does not wait for a daemon. Its lease lapses, and the message is sent again.
        threading.Thread(target=_send_all, args=[service], name="push", daemon=True).start()
    return bool(started)


def _send_all(service: str) -> None:
    try:
        while send_next(service):
            pass
    except Exception as error:
        metrics.SWEEP_FAILURES.labels("push").inc()
        logger.warning("A job failed", exc_info=error, extra={"facts": {"sweep": "push"}})
    finally:
        connection.close()
        _free_threads[service].release()


def send_next(service: str) -> bool:
    """Try one of the service's deliveries, and say whether there was one. Call it outside any transaction."""
    queue = _due().filter(subscription__service=service).select_related("reminder", "subscription")
    if not (delivery := leases.take(queue.order_by("due_at", "pk"), LEASE, tries=F("tries") + 1)):
        return False
    row, subscription = Delivery.objects.filter(pk=delivery.pk), delivery.subscription
    if not (message := _message(delivery)):
        row.delete()
        return True
    key, ttl = keys.private_key(), delivery.expires_at - timezone.now()
    # On PostgreSQL this gives the connection back to the pool for as long as the service takes.
    connection.close_if_unusable_or_obsolete()
    answer = web_push.post(subscription, message, key, ttl)
    metrics.PUSHES.labels(service, answer.outcome).inc()
    if answer.outcome in ("later", "refused"):
        logger.warning(
            "A push service did not take a message", extra={"facts": {"service": service, "why": answer.why}}
        )
    if answer.outcome == "gone":
        Subscription.objects.filter(pk=subscription.pk).delete()
    elif answer.outcome == "later" and delivery.tries < len(PAUSES):
        row.update(claimed_at=None, due_at=timezone.now() + max(PAUSES[delivery.tries], min(answer.retry_after, ttl)))
    else:
        row.delete()
    return True


def _message(delivery: Delivery) -> bytes | None:
    """What the service worker shows. None if anything has changed that should stop it."""
    reminder, subscription, now = delivery.reminder, delivery.subscription, timezone.now()
    preferences = Preferences.objects.filter(player=reminder.player_id).first()
    if now >= delivery.expires_at or not (preferences and preferences.wants(reminder.kind)):
        return None
    # Their time zone may have changed since the reminder was released.
    if reminder.kind != Kind.ROUND and hours.is_night(now, preferences.zone):
        return None
    if not (service_of(subscription.endpoint) and subscriptions.is_signed_in(subscription)):
        return None
    with translation.override(subscription.language):
        told = news.of(reminder)
    # With a tag, a message that arrives twice is shown once.
    about = {"lang": subscription.language, "tag": f"{reminder.kind} {reminder.subject}"}
    return msgspec.json.encode(told._asdict() | about) if told else None
