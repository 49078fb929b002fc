"""Tournaments on other apps' pages."""

from typing import Any

from django import template

from spiderhub.clubs.models import Club

register = template.Library()

LISTED = 5


@register.inclusion_tag("tournaments/of_club.html")
def club_tournaments(club: Club) -> dict[str, Any]:
    """A panel with the club's latest tournaments, and the way to hold another. It is for members only."""
    return {"club": club, "tournaments": club.tournaments.order_by("-created_at")[:LISTED]}
