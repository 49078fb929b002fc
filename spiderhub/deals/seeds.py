"""Seeds: the text that names a deal which is not a daily."""

from spiderhub.core.errors import Refused
from spiderhub.core.ids import new_id, random_text
from spiderhub.core.text import ascii_digits, fold, has_control

MAX_SEED = 64
SHORT_SEED = 7


def normalise(typed: str) -> str:
    """The one spelling under which a seed is compared and shown."""
    seed = ascii_digits(fold(typed))
    # Folding can lengthen text or shorten it, and neither should refuse a seed that looks short enough.
    if has_control(typed) or not 0 < min(len(seed), len(typed.strip())) <= MAX_SEED:
        raise Refused("bad_seed")
    return seed


def short_seed() -> str:
    """Easy to read out."""
    return random_text(SHORT_SEED)


def private_seed() -> str:
    return new_id()
