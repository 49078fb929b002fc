"""Ratings on other apps' pages."""

from typing import Any

from django import template

from spiderhub.accounts.models import Player
from spiderhub.matches.charts import chart_of

register = template.Library()


@register.inclusion_tag("matches/charts.html")
def rating_charts(player: Player) -> dict[str, Any]:
    """A panel with each of the player's ratings and how it has moved, or nothing if they have had no rated match."""
    return {"charts": [chart_of(rating) for rating in player.ratings.filter(matches__gt=0).order_by("suits")]}


@register.filter
def signed(change: int) -> str:
    return f"{change:+}".replace("-", "\N{MINUS SIGN}") if change else "±0"
