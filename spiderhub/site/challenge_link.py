"""A challenge's link, which leads to the page of the app that its kind belongs to."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from spiderhub.accounts.identity import require_player
from spiderhub.challenges import views
from spiderhub.challenges.models import Challenge, Kind
from spiderhub.challenges.standings import Standings
from spiderhub.core.errors import Refused
from spiderhub.matches.views import match_page
from spiderhub.rivals import tallies, updates
from spiderhub.tournaments.views import round_page

TALLIES = 3


def friends_page(request: HttpRequest, challenge: Challenge) -> HttpResponse:
    context = views.page_context(request, Standings.of(challenge))
    return render(request, "challenges/detail.html", context | {"met": _friends_met(request, context)[:TALLIES]})


def _friends_met(request: HttpRequest, context: dict[str, Any]) -> list[tallies.Met]:
    """The player's friends among those who have finished, each with the tally of the two."""
    verdict, game = context["verdict"], context["game"]
    if not (game and verdict and verdict.rivals):
        return []
    updates.catch_up(require_player(request))
    here = {row.player_id for row in verdict.rivals}
    return [met for met in tallies.on_game(game) if met.player_id in here]


PAGES: dict[str, Callable[[HttpRequest, Challenge], HttpResponse]] = {
    Kind.FRIENDS: friends_page,
    Kind.MATCH: match_page,
    Kind.ROUND: round_page,
}


@never_cache
@require_safe
def detail(request: HttpRequest, code: str) -> HttpResponse:
    try:
        challenge = Challenge.objects.by_code(code)
    except Refused:
        return render(request, "challenges/unknown.html", status=404)
    return PAGES[challenge.kind](request, challenge)


urlpatterns = [path("c/<code>/", detail, name="detail")]
