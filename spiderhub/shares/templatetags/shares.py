"""For a challenge's page, whose app cannot import this one."""

from typing import Any

from django import template

from spiderhub.accounts.identity import current_player
from spiderhub.challenges.models import Challenge
from spiderhub.shares import befriending

register = template.Library()


@register.inclusion_tag("shares/befriend.html", takes_context=True)
def befriend_host(context: template.Context, challenge: Challenge) -> dict[str, Any]:
    """The button that makes the host a friend, for a player who may. For anyone else it is empty."""
    return {"offer": befriending.offer(challenge, current_player(context["request"]))}
