"""Each picture is looked up afresh, as its page is, so it follows a rename and goes when its link does."""

from collections.abc import Callable
from functools import wraps

from django.http import HttpRequest, HttpResponse
from django.utils.cache import add_never_cache_headers
from django.views.decorators.http import conditional_page, require_safe

from spiderhub.api.json_views import as_refusal
from spiderhub.challenges.models import Challenge
from spiderhub.challenges.standings import Standings
from spiderhub.clubs.models import Club
from spiderhub.core.errors import Refused
from spiderhub.pictures import drawing, subjects
from spiderhub.pictures.subjects import Picture
from spiderhub.shares import playing
from spiderhub.shares.models import Share
from spiderhub.site.languages import in_named_language
from spiderhub.tournaments import rounds, tables
from spiderhub.tournaments.models import Tournament


def picture_view(find: Callable[..., Picture]) -> Callable[..., HttpResponse]:
    """Makes a view of a function that finds a picture by what its route captured."""

    @require_safe
    @conditional_page
    @in_named_language
    @wraps(find)
    def view(request: HttpRequest, **captured: str) -> HttpResponse:
        try:
            png = drawing.png_of(find(**captured))
        except Refused as refused:
            # A chat app must not keep a refusal, or a stand-in, as the link's picture.
            response = HttpResponse(refused.message, content_type="text/plain", status=refused.status)
            add_never_cache_headers(response)
            return as_refusal(response, refused)
        headers = {"Cache-Control": "private, no-cache", "X-Robots-Tag": "noindex"}
        return HttpResponse(png, content_type="image/png", headers=headers)

    return view


@picture_view
def share(share_code: str) -> Picture:
    found = Share.objects.by_code(share_code)
    challenge = playing.challenge_of(found)
    return subjects.of_share(found, found.game.elapsed_ms if challenge and challenge.policy.time_counts else None)


@picture_view
def challenge(code: str) -> Picture:
    """A match and a tournament's round invite nobody, and have no picture."""
    return subjects.of_challenge(Standings.of(Challenge.objects.among_friends().by_code(code)))


@picture_view
def club(invite: str) -> Picture:
    return subjects.of_club(Club.objects.by_invite(invite))


@picture_view
def tournament(code: str) -> Picture:
    found = rounds.catch_up(Tournament.objects.by_code(code))
    return subjects.of_tournament(found, tables.winners(tables.table_of(found)) if found.over else [])
