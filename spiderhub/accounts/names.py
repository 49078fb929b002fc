"""Players' names: which are allowed, which are the same, and the ones that guests are given."""

import secrets
import unicodedata
from collections.abc import Iterable

import regex
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from spiderhub.accounts.confusables import skeleton
from spiderhub.core.text import clusters, fold, tidy, visible

MAX_NAME = 30
"""In letter clusters."""

MAX_NAME_CODE_POINTS = 4 * MAX_NAME

BOT_LABEL = "(bot)"
"""It ends a house bot's name, and no one else's may hold it."""

# Django's \w leaves out vowel signs and the virama, and so refuses most Hindi names. The two joiners shape letters.
_NOT_ALLOWED = regex.compile(r"[^\p{L}\p{M}\p{Nd}\p{Nl}\p{P}\u200c\u200d +]")
# An apostrophe begins 't Hooft and ‘Ofa.
_GOOD_START = regex.compile(r"['‘’]?[\p{L}\p{Nd}\p{Nl}]")
_SHOWS_ALONE = regex.compile(r"[\p{L}\p{N}\p{P}\p{S}]")
# Many keyboards make an accent easier to type than an apostrophe. NFKC would turn ´ into a space and a loose accent.
_ACCENT_FOR_APOSTROPHE = regex.compile("[´`\u1ffd\u1fef｀]| [\u0300\u0301]")
_STACKED_MARKS = regex.compile(r"\p{M}{5}")


def tidy_name(typed: str) -> str:
    """A name as it is stored."""
    return tidy(_ACCENT_FOR_APOSTROPHE.sub("'", typed))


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
    if found := _NOT_ALLOWED.search(name):
        raise _naming(_("A name cannot contain %(character)s. Use letters, digits, spaces and punctuation."), found[0])
    if not _GOOD_START.match(key := name_key(name)):
        raise _naming(_("A name cannot start with %(character)s. Start with a letter or a digit."), (key or name)[:1])
    if found := _STACKED_MARKS.search(name):
        raise _naming(_("One letter has too many marks on it, such as %(character)s."), found[0][-1])
    if folded_skeleton(BOT_LABEL) in folded_skeleton(name):
        raise ValidationError(_("That name could be taken for the site’s own. Please choose another."), code="bad_name")


def _naming(message: str, character: str) -> ValidationError:
    """A character that cannot be seen alone is given by its code point and its name in Unicode."""
    if not character or (_SHOWS_ALONE.match(character) and visible(character)):
        shown = f"“{character}”"
    else:
        shown = f"U+{ord(character):04X} {unicodedata.name(character, '')}".strip()
    return ValidationError(message, code="bad_name", params={"character": shown})


def guest_name() -> str:
    """A name such as "Swift Otter 48213", in the active language."""
    # Translators: any adjective is put before any animal, so choose words that agree whatever the pair.
    adjectives = _("Swift, Clever, Brave, Calm, Nimble, Merry, Patient, Bold, Keen, Gentle, Playful, Wise")
    animals = _("Otter, Tiger, Peacock, Falcon, Heron, Deer, Bear, Hare, Parrot, Elephant, Cheetah, Swan")
    words = [secrets.choice(choices.split(",")).strip() for choices in (adjectives, animals)]
    return " ".join([*words, str(10_000 + secrets.randbelow(990_000))])
