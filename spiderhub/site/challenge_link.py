"""A challenge's link, which leads to the page of the app that its kind belongs to."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from spiderhub.challenges.models import Challenge, Kind
from spiderhub.challenges.views import friends_page
from spiderhub.core.errors import Refused
from spiderhub.matches.views import match_page
from spiderhub.tournaments.views import round_page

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
