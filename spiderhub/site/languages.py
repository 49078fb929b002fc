"""Every page has a plain address, which follows the visitor's language, and one in each language, such as /hi/boards/.

Django's `i18n_patterns` gives a page one or the other. So the routes are plain, and a middleware reads the prefix.
"""

import re
from collections.abc import Callable
from functools import wraps
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import is_valid_path, register_converter
from django.urls.converters import StringConverter
from django.utils import translation
from django.utils.cache import patch_vary_headers
from django.views.i18n import set_language

from spiderhub.core.links import in_language

CODES = [code for code, _ in settings.LANGUAGES]
_FROM_LINK_COOKIE = "spiderhub_language_from_link"
"""Set beside Django's language cookie when an address gave the language, and the visitor did not choose it."""

_SHARED_PAGES = {
    "challenges:detail",
    "clubs:detail",
    "clubs:invitation",
    "clubs:season",
    "leaderboards:deal",
    "shares:page",
    "site:friend_link",
    "tournaments:detail",
}
"""The pages that players send each other. Their address has the sender's language, which may not be the reader's."""


class _LanguageConverter(StringConverter):
    regex = "|".join(map(re.escape, CODES))


register_converter(_LanguageConverter, "language")

# A page's address ends in a slash, and a file's does not.
_PREFIXED_PAGE = re.compile(rf"/({_LanguageConverter.regex})(?!/api/)(/|/.*/)")


def active_language() -> str:
    return translation.get_language() or settings.LANGUAGE_CODE


def split_language(path: str) -> tuple[str | None, str]:
    """The language that a page's address names, if any, and its plain address."""
    found = _PREFIXED_PAGE.fullmatch(path)
    return (found[1], found[2]) if found else (None, path)


def language_prefix(request: HttpRequest) -> str:
    """Such as "/hi", or nothing for a plain address."""
    return request.path.removesuffix(request.path_info)


def language_prefix_middleware(respond: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """Takes the prefix off `request.path_info`, by which Django finds the view. `request.path` keeps it."""

    def middleware(request: HttpRequest) -> HttpResponse:
        language, request.path_info = split_language(request.path_info)
        if not language:
            return respond(request)
        page = is_valid_path(request.path_info)
        shared = bool(page and page.view_name in _SHARED_PAGES)
        stored = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME)
        chosen = stored in CODES and stored != request.COOKIES.get(_FROM_LINK_COOKIE)
        if not (shared and chosen):
            translation.activate(language)
            request.LANGUAGE_CODE = language
        if request.path_info.startswith("/admin/"):
            # The admin is not translated, and a proxy may guard its plain address.
            response: HttpResponse = HttpResponseRedirect(request.get_full_path_info())
        else:
            response = respond(request)
        patch_vary_headers(response, ["Cookie"])
        keeps_own = stored in CODES if shared else chosen
        if page and not keeps_own and _is_visit(request):
            _remember(request, response, language)
        return response

    return middleware


def _is_visit(request: HttpRequest) -> bool:
    """An open page refreshes itself, and the service worker fetches its copies, without the visitor asking."""
    unasked = "X-Live-Refresh" in request.headers or request.path_info.startswith("/offline/")
    return request.method == "GET" and not unasked


def _remember(request: HttpRequest, response: HttpResponse, language: str) -> None:
    """The pages, API replies and sockets that follow have plain addresses, and take their language from the cookie."""
    if language == translation.get_language_from_request(request):
        return
    for name in (settings.LANGUAGE_COOKIE_NAME, _FROM_LINK_COOKIE):
        response.set_cookie(
            name,
            language,
            max_age=settings.LANGUAGE_COOKIE_AGE,
            secure=settings.LANGUAGE_COOKIE_SECURE,
            samesite=settings.LANGUAGE_COOKIE_SAMESITE,
        )


def choose(request: HttpRequest) -> HttpResponse:
    """The language switch. From an address in one language, it leads to the same page's address in the chosen one."""
    response = set_language(request)
    if (choice := response.cookies.get(settings.LANGUAGE_COOKIE_NAME)) and choice.value in CODES:
        response.delete_cookie(_FROM_LINK_COOKIE)
        onward = urlsplit(response.get("Location", ""))
        named, plain = split_language(onward.path)
        if named:
            response["Location"] = onward._replace(path=in_language(plain, choice.value)).geturl()
    return response


def in_named_language(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """For a file that is the same for everyone: runs `view` in the language of its route's `<language:language>`."""

    @wraps(view)
    def translated(request: HttpRequest, language: str, **captured: Any) -> HttpResponse:
        with translation.override(language):
            response = view(request, **captured)
        response["Content-Language"] = language
        return response

    return translated
