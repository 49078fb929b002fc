"""Addresses that name their language, whatever the visitor's own is."""

import re
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import register_converter
from django.urls.converters import StringConverter
from django.utils import translation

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
