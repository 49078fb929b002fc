from django import template
from django.http import HttpRequest

from spiderhub.reminders import subscriptions

register = template.Library()


@register.filter
def is_subscribed(request: HttpRequest) -> bool:
    """Whether reminders go to this browser, for the player who is signed in on it."""
    return subscriptions.of_browser(request).exists()
