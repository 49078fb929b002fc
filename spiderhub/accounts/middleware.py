"""Django's session and authentication middleware, with the guest cookie, renewal and tokens added."""

import re
from typing import Any

from django.conf import settings
from django.contrib.auth import middleware as auth_middleware
from django.contrib.auth.models import AnonymousUser
from django.contrib.auth.signals import user_logged_out
from django.contrib.sessions import middleware as session_middleware
from django.contrib.sessions.models import Session
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.utils.functional import SimpleLazyObject

from spiderhub.accounts import guest_cookies, session_upkeep, sessions, throttle
from spiderhub.accounts.guest_cookies import GuestCookie
from spiderhub.accounts.identity import current_player, token_of
from spiderhub.accounts.models import Player
from spiderhub.api.json_views import respond_in_json
from spiderhub.core.errors import Refused
from spiderhub.core.ids import new_id

_ARRIVED_WITH = "spiderhub.session_key"
"""In `request.META`, once the player has been asked for: the key of the session that signed them in, or None."""
_LOGGED_OUT = "spiderhub.logged_out"

SIGN_IN_COOKIE = "spiderhub_sign_in"
"""It changes with the session cookie, which scripts cannot read. Open pages watch it, through js/shared/api.js."""

_RENEWED_TOO = {settings.CSRF_COOKIE_NAME: False, settings.LANGUAGE_COOKIE_NAME: False, throttle.KNOWN_BROWSER: True}
"""The cookies that would lapse beside the session's, and whether each is hidden from scripts."""
_OURS = re.compile(r"[\w:-]{1,200}", re.ASCII)


class AuthenticationMiddleware(auth_middleware.AuthenticationMiddleware):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:  # type: ignore[override]
        if (token := token_of(request)) is None:
            request.user = SimpleLazyObject(lambda: _identify(request))  # type: ignore[assignment]
        elif holder := sessions.holder_of(token):
            request.user = holder
            # No browser adds this header by itself, and the cookies that it does add are ignored.
            request.csrf_processing_done = True  # type: ignore[attr-defined]
        else:
            # Taken for a visitor, a program whose token had been revoked would play on among people, as a guest.
            return respond_in_json(Refused("bad_token"))
        return None


def _identify(request: HttpRequest) -> Player | AnonymousUser:
    session, player = sessions.identify(request.session, request.COOKIES)
    if session is not request.session:
        # This keeps what a view has stored meanwhile, such as a reset token, and has `sessionid` set again.
        session.update(dict(request.session.items()))
        request.session = session
    request.META[_ARRIVED_WITH] = session.session_key if player else None
    if player:
        session_upkeep.note_arrival(session)
    return player or AnonymousUser()


class SessionMiddleware(session_middleware.SessionMiddleware):
    """A response that does not depend on the player, and so may be cached, sets no cookie and costs no query.

    A response can arrive after another tab has logged in, so it leaves the session cookie alone whenever it can.
    """

    def process_request(self, request: HttpRequest) -> None:
        request.session = sessions.session_of(request.COOKIES)

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        response = super().process_response(request, response)
        sent = response.cookies.get(settings.SESSION_COOKIE_NAME)
        if sent is not None and not sent.value and _LOGGED_OUT not in request.META:
            # Django deletes the cookie of a session that has ended, but by now the browser may hold a new one.
            del response.cookies[settings.SESSION_COOKIE_NAME]
        if _ARRIVED_WITH in request.META and response.status_code < 500:
            _keep_signed_in(request, response)
        sent = response.cookies.get(settings.SESSION_COOKIE_NAME)
        if sent is not None and sent.value != request.COOKIES.get(settings.SESSION_COOKIE_NAME):
            response.set_cookie(SIGN_IN_COOKIE, new_id(), secure=settings.SESSION_COOKIE_SECURE, samesite="Lax")
        return response


def _keep_signed_in(request: HttpRequest, response: HttpResponse) -> None:
    held, key = guest_cookies.read(request.COOKIES), request.session.session_key
    for cookie in held:
        if cookie.session_key == request.META[_ARRIVED_WITH] != key:
            guest_cookies.delete(response, cookie)
    if not (key and (player := current_player(request))):
        return
    if renewed := not _is_background(request) and session_upkeep.renew(request.session):
        for name, is_secret in _RENEWED_TOO.items():
            if _OURS.fullmatch(request.COOKIES.get(name, "")) and name not in response.cookies:
                _set_for_long(response, name, request.COOKIES[name], httponly=is_secret)
    if renewed or key != request.COOKIES.get(settings.SESSION_COOKIE_NAME):
        _set_for_long(response, settings.SESSION_COOKIE_NAME, key, httponly=True)
    if player.is_guest:
        wanted = GuestCookie(key, player.sign_in_version)
        if wanted not in held or settings.SESSION_COOKIE_NAME in response.cookies:
            guest_cookies.write(response, wanted, request.COOKIES)


def _is_background(request: HttpRequest) -> bool:
    """Whether a script is refreshing a page, which it may do while the player logs in elsewhere."""
    return request.method == "GET" and request.headers.get("Sec-Fetch-Dest") == "empty"


def _set_for_long(response: HttpResponse, name: str, value: str, *, httponly: bool) -> None:
    age, secure = settings.SESSION_COOKIE_AGE, settings.SESSION_COOKIE_SECURE
    response.set_cookie(name, value, max_age=age, secure=secure, httponly=httponly, samesite="Lax")


@receiver(user_logged_out)
def _end_other_guests(request: HttpRequest, **kwargs: Any) -> None:
    """Two tabs can each have made a guest. The one that was never used again must not come back now."""
    Session.objects.filter(pk__in=[cookie.session_key for cookie in guest_cookies.read(request.COOKIES)]).delete()
    request.META[_LOGGED_OUT] = True
