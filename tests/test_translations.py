"""Every string that a player can see is in every language."""

import re
from collections import Counter
from contextlib import suppress
from functools import cache

import polib
import pytest
from django import forms
from django.conf import settings
from django.contrib.auth import password_validation
from django.core.exceptions import ValidationError
from django.urls import get_resolver
from django.utils import translation

from scripts import messages
from tests.outside import program

LANGUAGES = [code for code, _ in settings.LANGUAGES if code != settings.LANGUAGE_CODE]
MARKUP = re.compile(r"%\(\w+\)[a-z]|%[sd%]|\{\w*\}|</?[a-z][^>]*>")


def identities(catalog):
    return {(entry.msgctxt, entry.msgid, entry.msgid_plural) for entry in catalog}


def faults(catalog, source):
    """What is wrong with a catalog, given the one that is extracted from the source today."""
    found = [f"missing: {key[1]}" for key in identities(source) - identities(catalog)]
    found += [f"stale: {key[1]}" for key in identities(catalog) - identities(source)]
    plural_forms = int(re.search(r"nplurals=(\d+)", catalog.metadata.get("Plural-Forms", "nplurals=2"))[1])
    for entry in catalog:
        texts = [entry.msgstr_plural.get(n) for n in range(plural_forms)] if entry.msgid_plural else [entry.msgstr]
        # The form for one may follow either English form: "a move" or "%(count)s move".
        allowed = [Counter(MARKUP.findall(text)) for text in (entry.msgid_plural or entry.msgid, entry.msgid)]
        if entry.obsolete:
            found.append(f"stale: {entry.msgid}")
        elif entry.fuzzy:
            found.append(f"fuzzy: {entry.msgid}")
        elif not all(text and text.strip() for text in texts):
            found.append(f"untranslated: {entry.msgid}")
        elif any(Counter(MARKUP.findall(text)) not in allowed[: 1 if n else 2] for n, text in enumerate(texts)):
            found.append(f"placeholders: {entry.msgid}")
    return found


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("area", messages.AREAS)
def test_the_catalogs_are_complete_and_current(area, language):
    program("xgettext", install="GNU gettext")
    locale = translation.to_locale(language)
    extracted = messages.extract(area, locale)
    for domain in messages.DOMAINS:
        path = messages.LOCALE / area / locale / "LC_MESSAGES" / f"{domain}.po"
        catalog = polib.pofile(path) if path.exists() else polib.POFile()
        assert faults(catalog, extracted.get(domain, [])) == [], f"see docs/translating.md, then mend {path}"


@pytest.mark.parametrize(
    ("written", "fault"),
    [
        ('msgid "Hi %(name)s"\nmsgstr "नमस्ते %(name)s"', None),
        ('msgid "Hi %(name)s"\nmsgstr ""', "untranslated"),
        ('#, fuzzy\nmsgid "Hi %(name)s"\nmsgstr "नमस्ते %(name)s"', "fuzzy"),
        ('msgid "Hi %(name)s"\nmsgstr "नमस्ते %(नाम)s"', "placeholders"),
        ('msgid "Hi %(name)s"\nmsgstr "<b>नमस्ते %(name)s"', "placeholders"),
        ('msgid "Hi %(name)s"\nmsgstr "नमस्ते %(name)s"\n\nmsgid "Bye"\nmsgstr "विदा"', "stale"),
        ("", "missing"),
    ],
)
def test_each_kind_of_fault_in_a_catalog_is_noticed(written, fault):
    found = faults(polib.pofile(written), polib.pofile('msgid "Hi %(name)s"\nmsgstr ""'))
    assert [line.partition(":")[0] for line in found] == ([fault] if fault else [])


def test_every_language_with_a_catalog_is_offered():
    assert messages.languages() == {translation.to_locale(code) for code in LANGUAGES}


def descendants(parent):
    return {found for child in parent.__subclasses__() for found in (child, *descendants(child))}


def routed_forms(patterns):
    for pattern in patterns:
        if getattr(pattern, "namespace", None) != "admin":
            yield from routed_forms(getattr(pattern, "url_patterns", []))
        if view := getattr(pattern.callback, "view_class", None):
            yield pattern.callback.view_initkwargs.get("form_class") or getattr(view, "form_class", None)


@cache
def players_forms():
    """Our pages' own forms, and those of Django's that a route uses as they are."""
    routed = set(filter(None, routed_forms(get_resolver().url_patterns)))
    ours = {form for form in descendants(forms.BaseForm) if re.fullmatch(r"spiderhub\.\w+\.forms", form.__module__)}
    return sorted(routed | ours, key=str)


def complaints(check, values):
    for value in values:
        try:
            # A field that reads the database cannot be tried here.
            with suppress(RuntimeError):
                check(value)
        except ValidationError as error:
            yield from error.messages


def form_texts():
    """Labels, help, and what each field says to wrong input, in the active language."""
    yield from password_validation.password_validators_help_texts()
    yield from complaints(password_validation.validate_password, ["1234"])
    for form in players_forms():
        yield from map(str, getattr(form, "error_messages", {}).values())
        for field in form.base_fields.values():
            if not field.widget.is_hidden:
                yield from (str(text) for text in (field.label, field.help_text) if text)
                yield from complaints(field.clean, ["", "\0", "?", "x" * 400])


@pytest.mark.parametrize("language", LANGUAGES)
def test_what_django_says_in_our_forms_is_translated(language):
    with translation.override(settings.LANGUAGE_CODE):
        english = set(form_texts())
    with translation.override(language):
        assert english & set(form_texts()) == set()
    assert "This password is too common." in english
