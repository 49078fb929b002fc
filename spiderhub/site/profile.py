from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from spiderhub.accounts.identity import current_player
from spiderhub.leaderboards.streaks import streak
from spiderhub.site import history, statistics
from spiderhub.site.trend import trend_of


@require_safe
@never_cache
def profile(request: HttpRequest) -> HttpResponse:
    if not (player := current_player(request)):
        return render(request, "site/no_profile.html")
    summary = statistics.summary(player)
    filters = history.filters_in(request.GET, player)
    context = summary.context | {
        "streak": streak(player),
        "trends": [(suits, trend) for suits, each in summary.by_suits.items() if (trend := trend_of(each.outcomes))],
        "filters": filters,
        "filtered": any(each.chosen for each in filters),
        "history": history.page_of(history.listed(player, filters), player, request.GET),
    }
    return render(request, "site/profile.html", context)
