"""Keyed hashes by which a POST is known when it is sent again. Nothing of the request can be read from them."""

from typing import NamedTuple

from django.conf import settings
from django.http import HttpRequest
from django.utils.crypto import salted_hmac

from spiderhub.accounts import guest_cookies

KEY_HEADER = "Idempotency-Key"
KEY_FIELD = "idempotency_key"
"""An HTML form cannot send a header."""
KEY_COOKIE = "spiderhub_form_key"
"""Where js/site/forms.js keeps a form's key until a reply arrives."""


class Fingerprint(NamedTuple):
    request: str
    """Of the path, the body and the key."""
    browser: str | None
    """Of the request and the CSRF cookie, if there is one."""
    cookies: str | None
    """Of those, and every cookie that could sign the browser in."""
    secret: bytes
    """Never stored, so only the request itself can decrypt its reply."""


def _is_form(request: HttpRequest) -> bool:
    return not request.path.startswith("/api/") or request.content_type == "multipart/form-data"


def key_of(request: HttpRequest) -> str:
    """Empty if the request has no idempotency key."""
    return request.headers.get(KEY_HEADER, "") or (request.POST.get(KEY_FIELD, "") if _is_form(request) else "")


def of_request(request: HttpRequest, *, by_token: bool) -> Fingerprint:
    """A token may do less than its player's cookie, so their requests are never the same."""
    # The CSRF token is masked anew each time that a page is drawn.
    fields = sorted(field for field in request.POST.lists() if field[0] != "csrfmiddlewaretoken")
    asked = [request.get_full_path(), key_of(request), by_token, fields if _is_form(request) else request.body]
    digest, secret = _digest("request", asked), bytes.fromhex(_digest("secret", asked))
    if by_token or not (csrf := request.COOKIES.get(settings.CSRF_COOKIE_NAME)):
        return Fingerprint(digest, None, None, secret)
    signing_in = [request.COOKIES.get(settings.SESSION_COOKIE_NAME), guest_cookies.read(request.COOKIES)]
    return Fingerprint(
        digest, _digest("browser", [digest, csrf]), _digest("cookies", [digest, csrf, signing_in]), secret
    )


def of_browser(request: HttpRequest) -> str:
    """All that a visitor has of their own is the CSRF cookie. Empty if they have none."""
    csrf = request.COOKIES.get(settings.CSRF_COOKIE_NAME)
    return _digest("browser", csrf) if csrf else ""


def _digest(purpose: str, value: object) -> str:
    return salted_hmac(f"{__name__}.{purpose}", ascii(value), algorithm="sha256").hexdigest()
