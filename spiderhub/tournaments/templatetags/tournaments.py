"""Tournaments on other apps' pages."""

from typing import Any

from django import template
from django.templatetags.static import static
from django.utils.html import format_html

from spiderhub.clubs.models import Club
from spiderhub.deals.models import Deal
from spiderhub.tournaments import rounds
from spiderhub.tournaments.models import Tournament
from spiderhub.tournaments.stages import Stage
from spiderhub.tournaments.tables import name_shown_for

register = template.Library()

LISTED = 3

register.filter(name_shown_for)


@register.inclusion_tag("tournaments/of_club.html")
def club_tournaments(club: Club) -> dict[str, Any]:
    """A panel with the club's latest tournaments. It is for members only."""
    return {"tournaments": club.tournaments.order_by("-created_at")[:LISTED]}


@register.simple_tag
def outlook_in(tournament: Tournament | str, player_id: int) -> str:
    """What the player can expect next. A round that has outlived its tournament has none, which comes here as ""."""
    return Stage.of(rounds.catch_up(tournament)).outlook(player_id) if isinstance(tournament, Tournament) else ""


@register.filter
def shown_in(outlook: str, outlooks: str) -> str:
    """The attributes of a part that shows only in these outlooks. js/tournaments/next-round.js keeps it so."""
    return format_html('data-outlook="{}"{}', outlooks, "" if outlook in outlooks.split() else " hidden")


@register.simple_tag
def next_round(deal: Deal | None, game_id: str | None) -> str:
    """If the deal is a round's, a script that leaves this page when the viewer has another game to play there."""
    if not (deal and deal.private):
        return ""
    if not (tournament := Tournament.objects.filter(rounds__challenge__deal=deal, ended_at=None).first()):
        return ""
    script = '<script type="module" id="next-round" src="{}" data-socket="{}" data-game="{}"></script>'
    return format_html(script, static("js/tournaments/next-round.js"), tournament.socket_path, game_id or "")
