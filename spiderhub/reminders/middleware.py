"""Keeps reminders in step with what a browser is shown, whom it is signed in as, and its language."""

from collections.abc import Callable
from contextlib import suppress

from django.conf import settings
from django.db.models import Q
from django.http import HttpRequest, HttpResponse

from spiderhub.accounts import guest_cookies
from spiderhub.accounts.identity import current_player
from spiderhub.core.database import STORAGE_ERRORS
from spiderhub.reminders import seen, subscriptions
from spiderhub.reminders.models import Subscription


def middleware(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """It goes before the session's middleware, which gives a new session its key on the way out."""

    def follow(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if request.method == "GET" and response.status_code == 200:
            seen.mark_page(request)
        if request.method == "POST" and _changes(request, response, settings.SESSION_COOKIE_NAME):
            _follow_sign_in(request)
        if _changes(request, response, name := settings.LANGUAGE_COOKIE_NAME):
            # Pages that need no database can change the language too.
            with suppress(*STORAGE_ERRORS):
                subscriptions.of_browser(request).update(language=response.cookies[name].value)
        return response

    return follow


def _changes(request: HttpRequest, response: HttpResponse, cookie: str) -> bool:
    return cookie in response.cookies and response.cookies[cookie].value != request.COOKIES.get(cookie)


def _follow_sign_in(request: HttpRequest) -> None:
    """Registering, logging in and a new password each start a session. Subscriptions follow only their owner."""
    before = [cookie.session_key for cookie in guest_cookies.read(request.COOKIES)]
    if (key := request.COOKIES.get(settings.SESSION_COOKIE_NAME, "")).isalnum():
        before.append(key)
    earlier = Subscription.objects.filter(session_key__in=before)
    if player := current_player(request):
        own = Q(player=player) | Q(player__heir=player)
        earlier.filter(own).update(session_key=request.session.session_key)
        earlier = earlier.exclude(own)
    earlier.delete()
