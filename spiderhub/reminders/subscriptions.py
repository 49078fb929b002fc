"""A player's browsers, and what they want to be told."""

from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpRequest
from django.utils import timezone, translation

from spiderhub.accounts import sessions
from spiderhub.accounts.models import Player
from spiderhub.core import locks
from spiderhub.core.errors import Refused
from spiderhub.reminders import hours, keys
from spiderhub.reminders.models import Preferences, Subscription
from spiderhub.reminders.push_services import service_of

MOST = 10
"""For each player. One more replaces the oldest."""

_time_zones = cache(available_timezones)


def subscribe(player: Player, session_key: str, endpoint: str, p256dh: str, auth: str, time_zone: str = "") -> None:
    """Messages will be in the active language. Whoever had the endpoint before, on the same browser, loses it."""
    if not (service := service_of(endpoint)):
        raise Refused("bad_request")
    try:
        p256dh, auth = keys.cleaned(p256dh, auth)
    except ValueError:
        raise Refused("bad_request") from None
    fields = {"player": player, "session_key": session_key, "service": service, "p256dh": p256dh, "auth": auth}
    with transaction.atomic():
        # A browser can name a zone that is newer than our list, or none.
        choose(player, **({"time_zone": time_zone} if time_zone in _time_zones() else {}))
        Subscription.objects.filter(endpoint=endpoint).exclude(player=player).delete()
        Subscription.objects.update_or_create(
            endpoint=endpoint, defaults=fields | {"language": translation.get_language(), "saved_at": timezone.now()}
        )
        keep_newest(player)


def keep_newest(player: Player) -> None:
    newest_first = Subscription.objects.filter(player=player).order_by("-saved_at", "-pk")
    Subscription.objects.filter(pk__in=list(newest_first.values_list("pk", flat=True)[MOST:])).delete()


@transaction.atomic
def choose(player: Player, **changes: Any) -> None:
    """Change some of the player's `Preferences`."""
    locks.player(player)
    preferences, _ = Preferences.objects.update_or_create(player=player, defaults=changes)
    plan_daily(preferences)


def plan_daily(preferences: Preferences) -> None:
    hour = preferences.daily_hour
    preferences.next_daily_at = None if hour is None else hours.next_time(hour, timezone.now(), preferences.zone)
    preferences.save(update_fields=["next_daily_at"])


def of_browser(request: HttpRequest) -> QuerySet[Subscription]:
    """Those that were made in this session."""
    key = request.session.session_key
    return Subscription.objects.filter(session_key=key) if key else Subscription.objects.none()


def is_signed_in(subscription: Subscription) -> bool:
    """False after a logout, a new password or a ban, and while its player is being merged or deleted."""
    _, player = sessions.identify(SessionStore(subscription.session_key), cookies={})
    return player is not None and player.pk == subscription.player_id


def ended() -> QuerySet[Subscription]:
    """Those whose session is no more."""
    return Subscription.objects.filter(~Exists(Session.objects.filter(pk=OuterRef("session_key"))))
