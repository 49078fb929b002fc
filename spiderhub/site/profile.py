from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from spiderhub.accounts.identity import current_player
from spiderhub.leaderboards import statistics
from spiderhub.play.models import WITH_A_MOVE

GAMES_A_PAGE = 20


@require_safe
@never_cache
def profile(request: HttpRequest) -> HttpResponse:
    if not (player := current_player(request)):
        return render(request, "site/no_profile.html")
    records = statistics.records(player)
    games = player.games.filter(WITH_A_MOVE).with_deal()
    context = {
        "streak": statistics.streak(player),
        "records": records,
        "played": sum(record.played for record in records),
        "wins": sum(record.wins for record in records),
        "history": Paginator(games.order_by("-created_at", "pk"), GAMES_A_PAGE).get_page(request.GET.get("page")),
    }
    return render(request, "site/profile.html", context)
