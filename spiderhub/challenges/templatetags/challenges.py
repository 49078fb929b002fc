from typing import Any

from django import template

from game.cards import SUIT_COUNTS
from spiderhub.accounts.models import Player
from spiderhub.challenges import hosting
from spiderhub.challenges.models import DEFAULT_HOURS

register = template.Library()

HOUR_CHOICES = (1, 3, 12, 24, DEFAULT_HOURS, hosting.MAX_HOURS)


@register.inclusion_tag("challenges/with_friends_form.html")
def with_friends_form(friends: list[Player] | None = None, who: str = "link") -> dict[str, Any]:
    """Without `friends`, its script fetches them when they are wanted, so the form is the same for everyone."""
    return {
        "friends": friends,
        "who": who,
        "suit_counts": SUIT_COUNTS,
        "hour_choices": [(hours, hours // 24) for hours in HOUR_CHOICES],
        "default_hours": DEFAULT_HOURS,
    }
