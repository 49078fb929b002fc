"""A player's subscriptions and reminders. `spiderhub.players.registry` says what these functions are for."""

from typing import Any

from django.db.models import Exists, OuterRef

from spiderhub.accounts.models import Player
from spiderhub.reminders import subscriptions
from spiderhub.reminders.models import Preferences, Reminder, Subscription

RELATIONS = [
    "reminders.Preferences.player",
    "reminders.Subscription.player",
    "reminders.Reminder.player",
    "reminders.Reminder.friend",
]


def merge(guest: Player, player: Player) -> bool:
    """The player's own preferences stand. What the guest was told today counts towards the player's day."""
    moved = Reminder.objects.filter(friend=guest).update(friend=player)
    if not (guests := Preferences.objects.filter(player=guest)).exists():
        return moved > 0
    if Preferences.objects.filter(player=player).exists():
        guests.delete()
    else:
        guests.update(player=player)
    Subscription.objects.filter(player=guest).update(player=player)
    subscriptions.keep_newest(player)
    same = Reminder.objects.filter(player=player, kind=OuterRef("kind"), subject=OuterRef("subject"))
    Reminder.objects.filter(~Exists(same), player=guest).update(player=player)
    return True


def export(player: Player) -> dict[str, Any]:
    """An endpoint and its keys are left out, as a token is: they are credentials."""
    preferences, browsers = Preferences.objects.filter(player=player), Subscription.objects.filter(player=player)
    reminders = Reminder.objects.filter(player=player)
    return {
        "reminder_preferences": preferences.values("challenges", "results", "rounds", "daily_hour", "time_zone"),
        "push_subscriptions": browsers.order_by("pk").values("service", "language", "saved_at"),
        "reminders": reminders.order_by("pk").values("kind", "subject", "made_at", "released_at", "seen"),
    }
