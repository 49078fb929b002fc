"""Compare, as JSON and as a page. The page holds no card: its script asks for the replays, which check again."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from spiderhub.accounts.identity import current_player, require_player
from spiderhub.api.json_views import route
from spiderhub.play.views import table_page
from spiderhub.site.games.comparing import Comparison, Pair


@route("GET", needs_player=True)
def compare(request: HttpRequest, game_id: str, other_id: str) -> Comparison:
    """One's own ended game beside a ranked or shared one on the same deal.

    The other game may also be an entry in the first one's challenge. Any other is `not_found`. Both must have ended.
    `progress` has a list of `[moves, runs, turned]` for each game, from its start to its result.
    """
    return Pair.of(game_id, other_id, require_player(request)).reply()


@require_safe
@never_cache
def page(request: HttpRequest, game_id: str, other_id: str) -> HttpResponse:
    pair = Pair.of(game_id, other_id, current_player(request))
    own, other = pair.own, pair.other
    context = {
        "game": own,
        "other": other,
        "other_name": pair.other_name,
        "verdict": pair.verdict(),
        "progress_url": reverse("play:api_compare", args=[own.pk, other.pk]),
    }
    if pair.sealed:
        return render(request, "play/compare/sealed.html", context | {"deal": own.deal})
    config = {"urls": {"frames": [reverse("play:api_replay", args=[game.pk]) for game in (own, other)]}}
    return table_page(request, "play/compare/replays.html", "compare/replays.js", own.deal, config, context)
