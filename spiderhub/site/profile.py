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
    overall, by_suits = statistics.summary(player)
    filters = history.filters_in(request.GET, player)
    context = {
        "streak": streak(player),
        "overall": overall,
        "by_suits": by_suits,
        "trends": [(suits, trend) for suits, each in by_suits.items() if (trend := trend_of(each.outcomes))],
        "filters": filters,
        "filtered": any(each.chosen for each in filters),
        "history": history.page_of(history.listed(player, filters), player, request.GET.get("page")),
    }
    return render(request, "site/profile.html", context)
