"""Players' names: which are allowed, which are the same, and the ones that guests are given."""

import secrets

import regex
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from spiderhub.core.text import fold

MAX_NAME = 30

# Django's \w leaves out vowel signs and the virama, and so refuses most Hindi names. The two joiners shape letters.
_ALLOWED = regex.compile(r"[\p{L}\p{M}\p{Nd}\u200c\u200d ._'’@+-]+")
_INVISIBLE = regex.compile(r"\p{Default_Ignorable_Code_Point}")
_LETTER_OR_DIGIT = regex.compile(r"[\p{L}\p{Nd}]")
_STACKED_MARKS = regex.compile(r"\p{M}{5}")


def name_key(name: str) -> str:
    """Names with one key are one name. What cannot be seen cannot tell two apart."""
    return fold(_INVISIBLE.sub("", name))


def validate_name(name: str) -> None:
    if not _ALLOWED.fullmatch(name) or not _LETTER_OR_DIGIT.match(name_key(name)) or _STACKED_MARKS.search(name):
        raise ValidationError(
            _("Start with a letter or digit, in any script. Spaces and . _ ' - may follow."), code="bad_name"
        )


def guest_name() -> str:
    """A name such as "Swift Otter 48213", in the active language."""
    # Translators: any adjective is put before any animal, so choose words that agree whatever the pair.
    adjectives = _("Swift, Clever, Brave, Calm, Nimble, Merry, Patient, Bold, Keen, Gentle, Playful, Wise")
    animals = _("Otter, Tiger, Peacock, Falcon, Heron, Deer, Bear, Hare, Parrot, Elephant, Cheetah, Swan")
    words = [secrets.choice(choices.split(",")).strip() for choices in (adjectives, animals)]
    return " ".join([*words, str(10_000 + secrets.randbelow(990_000))])
