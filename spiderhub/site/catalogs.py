"""An area's JavaScript strings in one language, as a script that js/shared/i18n.js reads and browsers keep for ever."""

import gettext
import json
from functools import cache
from hashlib import sha256

from django.conf import settings
from django.urls import reverse
from django.utils.translation import to_locale

AREAS = {folder.name: folder for folder in settings.LOCALE_PATHS}


@cache
def script(area: str, language: str) -> str:
    """Empty where there is nothing to translate."""
    found = gettext.translation("djangojs", AREAS.get(area), [to_locale(language)], fallback=True)
    if not isinstance(found, gettext.GNUTranslations):
        return ""
    texts: dict[str, str | list[str]] = {}
    plurals: dict[str, list[str]] = {}
    # gettext has no public way to list a catalog. Plural forms come as (text, index), in order.
    for key, text in found._catalog.items():  # type: ignore[attr-defined]
        if isinstance(key, tuple):
            plurals.setdefault(key[0], []).append(text)
        elif key:
            texts[key] = text
    # The catalog's own rule, which is written in C and so is JavaScript too: server and browser then agree about zero.
    rule = found.info().get("plural-forms", "plural=n != 1").partition("plural=")[2].rstrip("; ")
    listed = json.dumps(texts | plurals, ensure_ascii=False, separators=(",", ":"))
    return f"Object.assign((self.catalog ??= {{texts: {{}}}}).texts, {listed});\ncatalog.plural = (n) => +({rule});\n"


@cache
def version(area: str, language: str) -> str:
    return sha256(script(area, language).encode()).hexdigest()[:10]


def address(area: str, language: str) -> str | None:
    if not script(area, language):
        return None
    return reverse("site:catalog", args=[language, area, version(area, language)])
