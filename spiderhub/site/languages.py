"""Addresses that name their language, whatever the visitor's own is."""

import re
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import is_valid_path, register_converter
from django.urls.converters import StringConverter
from django.utils import translation
from django.views.decorators.http import require_safe

CODES = [code for code, _ in settings.LANGUAGES]


class _LanguageConverter(StringConverter):
    regex = "|".join(map(re.escape, CODES))


register_converter(_LanguageConverter, "language")


def active_language() -> str:
    return translation.get_language() or settings.LANGUAGE_CODE


def in_named_language(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Runs `view` in the language that its route captured as `<language:language>`, or else in the visitor's."""

    @wraps(view)
    def translated(request: HttpRequest, language: str | None = None, **captured: Any) -> HttpResponse:
        with translation.override(language or active_language()):
            response = view(request, **captured)
            response["Content-Language"] = active_language()
        return response

    return translated


def remember(request: HttpRequest, response: HttpResponse, language: str) -> HttpResponse:
    """Makes `language` the visitor's own, as the switch does, so that the pages that follow are in it too."""
    if language != translation.get_language_from_request(request):
        response.set_cookie(
            settings.LANGUAGE_COOKIE_NAME,
            language,
            max_age=settings.LANGUAGE_COOKIE_AGE,
            secure=settings.LANGUAGE_COOKIE_SECURE,
            samesite=settings.LANGUAGE_COOKIE_SAMESITE,
        )
    return response


@require_safe
def enter(request: HttpRequest, language: str, page: str = "") -> HttpResponse:
    """Any page's address may follow a language's code: /hi/ opens the home page in Hindi."""
    if not is_valid_path(f"/{page}"):
        raise Http404
    return remember(request, redirect(request.get_full_path().removeprefix(f"/{language}")), language)
