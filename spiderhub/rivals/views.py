from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from spiderhub.accounts.identity import current_player
from spiderhub.accounts.models import Player
from spiderhub.api.cursors import Order
from spiderhub.core.errors import Refused
from spiderhub.realtime.pages import Live
from spiderhub.rivals import tallies, updates
from spiderhub.rivals.models import Meeting, Rivalry, rivals_topic

MEETINGS_A_PAGE = 20

_ORDER = Order(*Meeting.LATEST_FIRST)


@never_cache
@require_safe
def pair(request: HttpRequest, profile_code: str) -> HttpResponse:
    """The address names one player and the asker is the other, so it never shows the tally of two others."""
    if not (player := current_player(request)):
        raise Refused("not_found")
    other = Player.objects.by_profile_code(profile_code)
    updates.catch_up(player)
    if not (rival := tallies.between(player, other.pk)):
        raise Refused("not_found")
    # As one value and not a join, so that the database reads a page from the index and sorts nothing.
    meetings = Meeting.objects.filter(rivalry=Rivalry.objects.between(player.pk, other.pk).values("pk")[:1])
    if after := request.GET.get("after"):
        meetings = meetings.filter(_ORDER.after(_ORDER.key_in(after)))
    loaded = meetings.select_related("deal", "challenge").defer("deal__line", "deal__deck")
    found = list(loaded.order_by(*_ORDER.fields)[: MEETINGS_A_PAGE + 1])
    page = found[:MEETINGS_A_PAGE]
    context = {
        "rival": rival,
        "friend": other,
        "meetings": [tallies.row_of(meeting, is_first=player.pk < other.pk) for meeting in page],
        "after": _ORDER.cursor_of(page[-1]) if len(found) > len(page) else None,
        "live": Live([rivals_topic(player.pk)]),
    }
    return render(request, "rivals/pair.html", context)
