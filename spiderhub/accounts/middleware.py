"""Django's session and authentication middleware, with the guest cookie and tokens added."""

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

from spiderhub.accounts import guest_cookies, sessions
from spiderhub.accounts.guest_cookies import GuestCookie
from spiderhub.accounts.identity import current_guest, token_of
from spiderhub.accounts.models import Player
from spiderhub.core.errors import Refused
from spiderhub.core.json_views import respond_in_json

_ARRIVED_WITH = "spiderhub.session_key"
"""In `request.META`, once the player has been asked for: the key of the session that signed them in, or None."""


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
    return player or AnonymousUser()


class SessionMiddleware(session_middleware.SessionMiddleware):
    """A response that does not depend on the player, and so may be cached, sets no cookie and costs no query."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        response = super().process_response(request, response)
        if _ARRIVED_WITH not in request.META or response.status_code >= 500:
            return response
        held, key = guest_cookies.read(request.COOKIES), request.session.session_key
        for cookie in held:
            if cookie.session_key == request.META[_ARRIVED_WITH] != key:
                guest_cookies.delete(response, cookie)
        if key and (guest := current_guest(request)):
            wanted = GuestCookie(key, guest.sign_in_version)
            if wanted not in held or settings.SESSION_COOKIE_NAME in response.cookies:
                guest_cookies.write(response, wanted, request.COOKIES)
        return response


@receiver(user_logged_out)
def _end_other_guests(request: HttpRequest, **kwargs: Any) -> None:
    """Two tabs can each have made a guest. The one that was never used again must not come back now."""
    Session.objects.filter(pk__in=[cookie.session_key for cookie in guest_cookies.read(request.COOKIES)]).delete()
