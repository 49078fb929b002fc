"""The middleware that answers a POST which is sent again: as the guest whom it made, and with its stored reply."""

import logging
import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from django.core.exceptions import RequestDataTooBig
from django.db import Error as DatabaseError
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext_lazy as _

from spiderhub.accounts import fingerprints, idempotency, new_guests
from spiderhub.accounts.fingerprints import Fingerprint
from spiderhub.accounts.identity import BROWSER, current_player, token_of
from spiderhub.api.json_views import respond_in_json
from spiderhub.core import waiting
from spiderhub.core.errors import Refused
from spiderhub.core.limits import Limit

logger = logging.getLogger(__name__)

KEYED_POSTS = Limit("keyed_posts", "12000/hour", _("requests"), reserved="1200/hour")
"""Each leaves a record for a day."""

POLL_SECONDS = 0.1

_KEY = re.compile(r"[ -~]{1,255}")


class ReplayMiddleware(MiddlewareMixin):
    """It stands after the CSRF check and authentication."""

    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        # A casual game has an id of its own, by which it is stored once, and its hints change nothing.
        if request.method != "POST" or request.path.startswith("/api/casual/"):
            return None
        try:
            # The view gives its own refusal to a body that is too large.
            with suppress(RequestDataTooBig):
                return _replay(request)
        except Refused as refused:
            return respond_in_json(refused)
        except waiting.Pending:
            # Django gives `process_exception` only what a view raises. This response is discarded.
            return HttpResponse(status=503)
        return None


def _replay(request: HttpRequest) -> HttpResponse | None:
    if not (key := fingerprints.key_of(request)) and current_player(request):
        return None
    if key and not _KEY.fullmatch(key):
        raise Refused("malformed", detail=f"`{fingerprints.KEY_HEADER}` has 1 to 255 printable ASCII characters")
    fingerprint = fingerprints.of_request(request, by_token=token_of(request) is not None)
    request.META[BROWSER] = fingerprint.browser
    _find_guest(request, fingerprint)
    if not (key and (current_player(request) or fingerprint.cookies)):
        return None
    KEYED_POSTS.spend()
    held = request.META[idempotency.CLAIM] = _claim(request, fingerprint)
    if not (reply := held.reply):
        return None
    return HttpResponse(reply.body, status=reply.status, headers=reply.headers | {"Idempotent-Replayed": "true"})


def _claim(request: HttpRequest, fingerprint: Fingerprint) -> idempotency.Claim:
    """It waits for a copy that is in flight, for as long as that one's lease."""
    while True:
        held = idempotency.claim(fingerprint, current_player(request))
        if _find_guest(request, fingerprint):
            # A copy has just made the guest, and taken the record with it. A visitor's would be a second.
            if held:
                held.record.filter(player=None).delete()
        elif held:
            return held
        else:
            waiting.pause(POLL_SECONDS)


def _find_guest(request: HttpRequest, fingerprint: Fingerprint) -> bool:
    """Make a visitor the guest whom an earlier copy of their request made, if there is one."""
    if current_player(request) or not (found := fingerprint.browser and new_guests.find(fingerprint.browser)):
        return False
    request.session, request.user = found
    return True


def record_middleware(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """It stands before every middleware that sets a cookie, so that it sees the whole reply."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if not (held := request.META.get(idempotency.CLAIM)):
            return response
        if not held.reply:
            try:
                idempotency.store(held, response)
            except DatabaseError as error:
                # The effect stands, so the reply is still owed. A repeat runs the view again, as after a crash.
                logger.warning("A reply could not be stored", exc_info=error)
        elif held.same_cookies:
            held.reply.set_cookies(response)
        if response.status_code < 400 and fingerprints.KEY_FIELD in request.POST:
            response.delete_cookie(fingerprints.KEY_COOKIE, samesite="Lax")
        return response

    return middleware
