"""Players' names: which are allowed, which are the same, and the ones that guests are given."""

import secrets
from collections.abc import Iterable

import regex
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from spiderhub.accounts.confusables import skeleton
from spiderhub.core.text import clusters, fold, tidy, visible

MAX_NAME = 30
"""In letter clusters."""

MAX_NAME_CODE_POINTS = 4 * MAX_NAME

# Django's \w leaves out vowel signs and the virama, and so refuses most Hindi names. The two joiners shape letters.
_ALLOWED = regex.compile(r"[\p{L}\p{M}\p{Nd}\u200c\u200d ._'’@+-]+")
_LETTER_OR_DIGIT = regex.compile(r"[\p{L}\p{Nd}]")
_STACKED_MARKS = regex.compile(r"\p{M}{5}")


def name_key(name: str) -> str:
    """What a player logs in by. Stored names are unique by it, so it can never become coarser."""
    return fold(visible(name))


def shown_skeleton(name: str) -> str:
    """The same for names that look alike as they are shown, such as "Ali" and "AIi"."""
    return skeleton(tidy(visible(name)))


def folded_skeleton(name: str) -> str:
    """The same for names that look alike in small letters, such as "Rohan" and "r0han".

    One skeleton for both would have to equate i with l, by way of I, and so "Alia" with "Aila".
    """
    return skeleton(name_key(name)).casefold()


def looks_like_any(name: str, others: Iterable[str]) -> bool:
    """The one rule for names that read alike. `Player` stores both skeletons, so that an index can apply it."""
    shown, folded = shown_skeleton(name), folded_skeleton(name)
    return any(shown_skeleton(other) == shown or folded_skeleton(other) == folded for other in others)


def validate_length(name: str) -> None:
    if len(name) > MAX_NAME_CODE_POINTS or len(clusters(name)) > MAX_NAME:
        raise ValidationError(_("A name has at most 30 characters."), code="max_length")


def validate_name(name: str) -> None:
    validate_length(name)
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
