"""Seeds: the text that names a deal which is not a daily."""

from django.utils.crypto import get_random_string

from spiderhub.accounts.indic_vowels import join_vowels
from spiderhub.core.errors import Refused
from spiderhub.core.ids import ALPHABET, new_id
from spiderhub.core.text import ascii_digits, fold, has_control, visible

MAX_SEED = 64
SHORT_SEED = 7

# Phones and word processors put these in place of what was typed.
_PUNCTUATION = str.maketrans("‘’‚‛ʼ′“”„‟‐‒–—−", "''''''" + '""""' + "-----")


def normalise(typed: str) -> str:
    """The one spelling under which a new seed is compared and shown."""
    seed = clean(literal(typed))
    # Folding can lengthen text or shorten it, and neither should refuse a seed that looks short enough.
    if not 0 < min(len(seed), len(visible(typed).strip())) <= MAX_SEED:
        raise Refused("bad_seed")
    return seed


def literal(typed: str) -> str:
    """A spelling that keeps what `clean` takes out. Deals are stored under these too, so this never changes."""
    if has_control(typed):
        raise Refused("bad_seed")
    return ascii_digits(fold(typed))


def clean(seed: str) -> str:
    """A literal seed without the differences that a reader cannot see, or that a keyboard made unasked."""
    return join_vowels(fold(visible(seed))).translate(_PUNCTUATION)


def short_seed() -> str:
    """Easy to read out."""
    return get_random_string(SHORT_SEED, ALPHABET)


def private_seed() -> str:
    return new_id()
